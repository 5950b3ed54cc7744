// Checked reading of JSON, with faults that name the field.
#ifndef ADAPT_PASS_FIELDS_H
#define ADAPT_PASS_FIELDS_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace adapt {

/// An object's fields. The first fault is kept, and later reads give defaults.
class Fields {
public:
  Fields(const llvm::json::Value *Given, std::string Path, std::string &Fault)
      : Object(Given ? Given->getAsObject() : nullptr), Path(std::move(Path)),
        Fault(Fault) {
    if (!Object)
      fail("", Given ? "must be an object" : "is missing");
  }

  void fail(llvm::StringRef Name, const llvm::Twine &Why) {
    std::string Field = pathOf(Name);
    if (Fault.empty())
      Fault = ((Field.empty() ? "the file" : llvm::json::fixUTF8(Field)) + " " +
               Why)
                  .str();
  }
  const llvm::json::Value *get(llvm::StringRef Name) const {
    return Object ? Object->get(Name) : nullptr;
  }
  llvm::StringRef text(llvm::StringRef Name) const {
    return get(Name) ? get(Name)->getAsString().value_or("") : "";
  }
  Fields object(llvm::StringRef Name) const {
    return {get(Name), pathOf(Name), Fault};
  }

  /// The objects in a list of 1 to Most.
  std::vector<Fields> list(llvm::StringRef Name, size_t Most) {
    const llvm::json::Array *Given =
        get(Name) ? get(Name)->getAsArray() : nullptr;
    std::vector<Fields> Items;
    if (!Given || Given->empty() || Given->size() > Most)
      fail(Name, "must be a list of 1 to " + llvm::Twine(Most) + " objects");
    else
      for (auto [Index, Item] : llvm::enumerate(*Given))
        Items.emplace_back(
            &Item, pathOf(Name) + "[" + llvm::utostr(Index) + "]", Fault);
    return Items;
  }

  llvm::SmallVector<llvm::StringRef> names() const {
    llvm::SmallVector<llvm::StringRef> Names;
    if (Object)
      llvm::append_range(Names, llvm::make_first_range(*Object));
    llvm::sort(Names);
    return Names;
  }

  /// A misspelt field would otherwise be ignored.
  void allow(llvm::ArrayRef<llvm::StringRef> Known) {
    for (llvm::StringRef Name : names())
      if (!llvm::is_contained(Known, Name))
        fail(Name, "is not one of " + llvm::join(Known, ", "));
  }

  unsigned number(llvm::StringRef Name, unsigned Most,
                  std::optional<unsigned> Default = {}) {
    if (!get(Name) && Default)
      return *Default;
    int64_t Given = get(Name) ? get(Name)->getAsInteger().value_or(0) : 0;
    if (Given >= 1 && Given <= Most)
      return Given;
    fail(Name, "must be a whole number from 1 to " + llvm::Twine(Most));
    return 1;
  }

  double positive(llvm::StringRef Name, unsigned Most) {
    double Given = get(Name) ? get(Name)->getAsNumber().value_or(0) : 0;
    if (Given > 0 && Given <= Most)
      return Given;
    fail(Name, "must be a number above 0, up to " + llvm::Twine(Most));
    return 1;
  }

  bool flag(llvm::StringRef Name, bool Default) {
    if (get(Name) && !get(Name)->getAsBoolean())
      fail(Name, "must be true or false");
    return get(Name) ? get(Name)->getAsBoolean().value_or(Default) : Default;
  }

private:
  std::string pathOf(llvm::StringRef Name) const {
    return Path + (Path.empty() || Name.empty() ? "" : ".") + Name.str();
  }

  const llvm::json::Object *Object;
  std::string Path, &Fault;
};

} // namespace adapt

#endif
