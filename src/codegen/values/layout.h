#pragma once

#include <optional>
#include <vector>

#include "codegen/llvm_api/builder.h"
#include "lang/ir/unit.h"

namespace apsis::codegen {

namespace ir = lang::ir;
using lang::TypeKind;

/// The most bytes in one value, not counting what its strings and arrays hold.
inline constexpr uint64_t most_value_bytes = uint64_t{1} << 20U;

/// LLVM would split a larger variable into its numbers, which for thousands takes minutes.
inline constexpr uint64_t most_bytes_to_split = 1024;

/// A number within a value.
struct Leaf {
  uint64_t offset = 0;
  LLVMTypeRef type = nullptr;

  /// Its type for alias analysis.
  Metadata kind = nullptr;

  /// It is in an enum whose variants share their room, so fields of many types may lie over it.
  bool is_shared = false;
};

/// Fields lie in order, as in C. An enum begins with its variant's index. Strings, arrays and
/// function values are two words, as in runtime/values.h; a function's are its id and its captures.
struct Layout {
  /// Of an array's items.
  uint64_t stride() const { return size == 0 ? 1 : size; }

  /// Just past `most_value_bytes` if it would be more.
  uint64_t size = 0;
  unsigned alignment = 1;

  /// Of each field of each variant.
  std::vector<std::vector<uint64_t>> offsets;

  /// An enum's index.
  std::optional<Leaf> tag;

  /// More than one variant has fields.
  bool is_union = false;

  /// All of it, unless it has too many to copy one by one.
  std::optional<std::vector<Leaf>> leaves;

  /// About how many steps it takes to retain.
  uint64_t counted_parts = 0;

  /// Its type for alias analysis.
  Metadata kind = nullptr;
};

/// Where a value is.
struct Ref {
  Value address = nullptr;
  ir::TypeId type;

  /// The largest value that it is known to be a field of, if any, and where in that it is. Fields
  /// of different structs cannot overlap.
  ir::TypeId whole;
  uint64_t offset = 0;

  /// Nothing changes it.
  bool is_constant = false;
};

/// How each type lies in memory, and which reads and writes can touch the same bytes.
class Layouts {
 public:
  explicit Layouts(const ir::Unit& unit);

  const Layout& operator[](ir::TypeId type) const { return layouts_[type.index]; }

  /// Alias tags: of a part of a value, of all of one, and of the parts of a block.
  Metadata alias(const Ref& ref, const Leaf& leaf) const;
  Metadata alias(ir::TypeId type) const;
  Metadata count_alias() const { return tag_of(count_); }
  Metadata capacity_alias() const { return tag_of(capacity_); }
  Metadata text_alias() const { return tag_of(text_); }

  bool is_length(const Leaf& leaf) const { return leaf.kind == length_; }

 private:
  static Metadata tag_of(Metadata kind);
  const Layout& lay_out(ir::TypeId id);
  Layout lay_out_fields(const ir::Type& type, const std::string& name);
  void share_room(Layout& layout, const ir::Type& type) const;

  const ir::Unit& unit_;
  std::vector<Layout> layouts_;

  /// Every value is within `any_`, and those that hold no blocks within `plain_`.
  Metadata any_;
  Metadata plain_;
  Metadata word_;
  Metadata length_;
  Metadata count_;
  Metadata capacity_;
  Metadata text_;
};

/// Of a number, a `bool` or a pointer.
LLVMTypeRef scalar_type(TypeKind kind);
bool is_signed(TypeKind kind);
bool is_real(TypeKind kind);

}  // namespace apsis::codegen
