#include "runtime/memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <system_error>

namespace apsis::runtime {

Result<Reservation> Reservation::make(uint64_t size) {
  void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) {
    return failure("cannot reserve {} GiB of address space for the script: {}", size >> 30U,
                   std::generic_category().message(errno));
  }
  madvise(pages, size, MADV_DONTDUMP);
  Reservation reservation;
  reservation.pages_ = {static_cast<std::byte*>(pages),
                        [size](std::byte* begin) { munmap(begin, size); }};
  return reservation;
}

Result<Memory> Memory::make(std::span<const std::byte> literal_bytes) {
  auto space = Reservation::make(worker(most_workers));
  if (!space) {
    return failure(space.error());
  }
  Memory memory;
  memory.space_ = std::move(*space);
  std::ranges::copy(literal_bytes, memory.space_.begin());

  // Huge pages make a large heap quicker to fill and to walk, but would slow a small one's start.
  constexpr uint64_t small_heap = uint64_t{2} << 20U;
  madvise(memory.space_.begin() + world + small_heap, Heap::range - small_heap, MADV_HUGEPAGE);
  return memory;
}

Context Memory::start_heap(Offset range, uint64_t quota) const {
  new (space_.begin() + range) Heap(range, quota);
  return context_of(range);
}

Context Memory::restore_heap(Offset range, std::span<const std::byte> snapshot) const {
  std::ranges::copy(snapshot, space_.begin() + range);
  return context_of(range);
}

Context Memory::context_of(Offset range) const {
  return {space_.begin(), range, std::launder(reinterpret_cast<Heap*>(space_.begin() + range))};
}

}  // namespace apsis::runtime
