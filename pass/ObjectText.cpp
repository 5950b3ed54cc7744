#include "pass/ObjectText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace llvm::ELF;

namespace adapt {
namespace {

using File = object::ELF64LEFile;
using Section = File::Elf_Shdr;
using Symbol = File::Elf_Sym;

class Printer {
public:
  Printer(MemoryBufferRef Buffer, StringRef Group, Renamer Rename,
          raw_ostream &Out)
      : Object(cantFail(File::create(Buffer.getBuffer()))),
        Sections(cantFail(Object.sections())), Group(Group), Rename(Rename),
        Out(Out) {
    const Section *Table = find_if(
        Sections, [](const Section &S) { return S.sh_type == SHT_SYMTAB; });
    Symbols = cantFail(Object.symbols(Table));
    Strings = cantFail(Object.getStringTableForSymtab(*Table));
  }

  void print();

private:
  std::string nameOf(const Symbol &S) const {
    return Rename(cantFail(S.getName(Strings)), S.isDefined());
  }
  bool keepsName(const Symbol &S) const {
    return is_contained({STT_FUNC, STT_OBJECT, STT_TLS}, S.getType()) &&
           !cantFail(S.getName(Strings)).starts_with(".L");
  }
  std::string label(const Twine &Suffix) const {
    return (".L" + Group + "." + Suffix).str();
  }
  std::string referTo(const Symbol &S);
  void open(const Section &S);
  void printBytes(const Section &S, uint64_t From, uint64_t To);
  void printContents(unsigned Index);

  File Object;
  File::Elf_Shdr_Range Sections;
  File::Elf_Sym_Range Symbols;
  StringRef Strings, Group;
  Renamer Rename;
  raw_ostream &Out;
};

/// What to call the symbol in a relocation. Declares it if it is undefined.
std::string Printer::referTo(const Symbol &S) {
  if (S.isDefined())
    return keepsName(S) ? nameOf(S)
                        : label(Twine(S.st_shndx) + "+" + Twine(S.st_value));
  std::string Name = nameOf(S);
  bool Hidden = S.getVisibility() == STV_HIDDEN,
       Weak = S.getBinding() == STB_WEAK;
  if (Hidden)
    Out << (Weak ? ".weak " + Name + "\n" : "") << ".hidden " << Name << "\n";
  if (Hidden || !Weak)
    return Name;
  // `.weak` would weaken the host's own references to libc too.
  Out << ".weakref " << label(Name) << "," << Name << "\n";
  return label(Name);
}

void Printer::open(const Section &S) {
  StringRef Name = cantFail(Object.getSectionName(S));
  Out << ".pushsection " << Name;
  // GNU as puts a plain .text, .data or .bss in no group.
  if (is_contained({".text", ".data", ".bss"}, Name))
    Out << ".adapt";
  // Linkers drop the unwind entries of a discarded group by themselves.
  if (S.sh_type == SHT_X86_64_UNWIND) {
    Out << ",\"a\",@unwind\n";
    return;
  }
  Out << ",\"aG" << (S.sh_flags & SHF_WRITE ? "w" : "")
      << (S.sh_flags & SHF_EXECINSTR ? "x" : "")
      << (S.sh_flags & SHF_TLS ? "T" : "") << "\",@"
      << (S.sh_type == SHT_NOBITS       ? "nobits"
          : S.sh_type == SHT_NOTE       ? "note"
          : S.sh_type == SHT_INIT_ARRAY ? "init_array"
          : S.sh_type == SHT_FINI_ARRAY ? "fini_array"
                                        : "progbits")
      << "," << Group << ",comdat\n";
}

void Printer::printBytes(const Section &S, uint64_t From, uint64_t To) {
  if (From == To)
    return;
  if (S.sh_type == SHT_NOBITS) {
    Out << ".zero " << To - From << "\n";
    return;
  }
  Out << ".ascii \"";
  Out.write_escaped(
      toStringRef(cantFail(Object.getSectionContents(S))).slice(From, To));
  Out << "\"\n";
}

void Printer::printContents(unsigned Index) {
  const Section &S = Sections[Index];
  SmallVector<const Symbol *> Named;
  for (const Symbol &Candidate : Symbols)
    if (Candidate.st_shndx == Index && keepsName(Candidate))
      Named.push_back(&Candidate);
  sort(Named, [](const Symbol *A, const Symbol *B) {
    return A->st_value < B->st_value;
  });

  Out << ".balign " << S.sh_addralign << "\n" << label(Twine(Index)) << ":\n";
  uint64_t Done = 0;
  for (const Symbol *Next : Named) {
    printBytes(S, std::exchange(Done, Next->st_value), Next->st_value);
    std::string Name = nameOf(*Next);
    if (Next->getBinding() != STB_LOCAL)
      Out << ".weak " << Name << "\n.hidden " << Name << "\n";
    Out << ".type " << Name << ",@"
        << (Next->getType() == STT_FUNC  ? "function"
            : Next->getType() == STT_TLS ? "tls_object"
                                         : "object")
        << "\n.size " << Name << "," << Next->st_size << "\n"
        << Name << ":\n";
  }
  printBytes(S, Done, S.sh_size);
}

void Printer::print() {
  // Joining modules joins their assembly.
  Out << ".ifndef " << label("once") << "\n.set " << label("once") << ",1\n";
  DenseMap<unsigned, std::string> References;
  for (auto [Index, S] : enumerate(Sections)) {
    // The notes that describe a whole file are the host's business.
    if (!(S.sh_flags & SHF_ALLOC) ||
        cantFail(Object.getSectionName(S)).starts_with(".note.gnu"))
      continue;
    open(S);
    printContents(Index);
    std::string Start = label(Twine(Index));
    for (const Section &Table : Sections) {
      if (Table.sh_type != SHT_RELA || Table.sh_info != Index)
        continue;
      for (const File::Elf_Rela &R : cantFail(Object.relas(Table))) {
        auto [Reference, New] = References.try_emplace(R.getSymbol(false));
        if (New)
          Reference->second = referTo(Symbols[Reference->first]);
        Out << ".reloc " << Start << "+" << R.r_offset << ","
            << Object.getRelocationTypeName(R.getType(false)) << ","
            << Reference->second << (R.r_addend < 0 ? "" : "+") << R.r_addend
            << "\n";
      }
    }
    Out << ".popsection\n";
  }
  Out << ".endif\n";
}

} // namespace

std::string objectAsText(MemoryBufferRef Object, StringRef Group,
                         Renamer Rename) {
  std::string Text;
  raw_string_ostream Out(Text);
  Printer(Object, Group, Rename, Out).print();
  return Text;
}

} // namespace adapt
