// Runs the long entries of a loop in chunks that the runtime hands out:
//
//   if (total <= short_entry)
//     the original loop
//   else
//     do {
//       chunk = next_chunk(...)
//       the copy that looks ahead, while its reach stays inside the entry
//       the plain copy, for the rest of the chunk
//     } while (left -= the chunk's length)
//
// No answer from the runtime can make the first copy look past the end.
#ifndef ADAPT_PASS_AHEAD_CHUNKS_H
#define ADAPT_PASS_AHEAD_CHUNKS_H

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace adapt {

struct ChunkSource {
  llvm::Function *NextChunk;
  llvm::Constant *Description, *ShortEntry; // see runtime/abi.h
};

/// The copy that is to get the prefetches.
struct AheadCopy {
  llvm::ValueToValueMapTy Map;
  /// Run once for each long entry, and once for each chunk.
  llvm::BasicBlock *EntryBlock, *ChunkBlock;
  llvm::Value *Distance; // an i64 from 1 to 255
};

/// L has passed checkLoop(), has a preheader and an exit block of its own, and
/// is in LCSSA form. Total is its trip count as an i64, and the copy's reach is
/// Stages times the distance. Adds the copies to LI, and leaves DT stale.
/// Counter, unless null, is a phi of L by which they can count iterations.
void runInChunks(llvm::Loop &L, llvm::Value *Total, llvm::PHINode *Counter,
                 unsigned Stages, ChunkSource Source, AheadCopy &Ahead,
                 llvm::LoopInfo &LI, llvm::DominatorTree &DT);

} // namespace adapt

#endif
