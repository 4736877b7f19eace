#include "codegen/values/layout.h"

#include <algorithm>
#include <string>

namespace apsis::codegen {
namespace {

constexpr size_t most_leaves = 16;

Metadata text(std::string_view name) {
  return LLVMMDStringInContext2(LLVMGetGlobalContext(), name.data(), name.size());
}

Metadata number(uint64_t value) {
  return LLVMValueAsMetadata(int64(value));
}

Metadata scalar_kind(std::string_view name, Metadata parent) {
  return node({text(name), parent, number(0)});
}

uint64_t aligned(uint64_t offset, uint64_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

Layout scalar_layout(LLVMTypeRef type, Metadata kind) {
  unsigned size = type == LLVMFloatType() ? 4 : 8;
  if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind) {
    size = LLVMGetIntTypeWidth(type) / 8;
  }
  return {.size = size, .alignment = size, .leaves = {{{0, type, kind}}}, .kind = kind};
}

Layout pair_layout(const std::string& name, Metadata first, Metadata second) {
  return {.size = 16,
          .alignment = 8,
          .leaves = {{{0, LLVMInt64Type(), first}, {8, LLVMInt64Type(), second}}},
          .counted_parts = 1,
          .kind = node({text(name), first, number(0), second, number(8)})};
}

void add_leaves(Layout& whole, const Layout& part, uint64_t offset) {
  if (!whole.leaves || !part.leaves || whole.leaves->size() + part.leaves->size() > most_leaves) {
    whole.leaves.reset();
    return;
  }
  for (Leaf leaf : *part.leaves) {
    leaf.offset += offset;
    whole.leaves->push_back(leaf);
  }
}

}  // namespace

LLVMTypeRef scalar_type(TypeKind kind) {
  switch (kind) {
    case TypeKind::boolean:
    case TypeKind::i8:
    case TypeKind::u8:
      return LLVMInt8Type();
    case TypeKind::i16:
    case TypeKind::u16:
      return LLVMInt16Type();
    case TypeKind::i32:
    case TypeKind::u32:
      return LLVMInt32Type();
    case TypeKind::f32:
      return LLVMFloatType();
    case TypeKind::f64:
      return LLVMDoubleType();
    default:
      return LLVMInt64Type();
  }
}

bool is_signed(TypeKind kind) {
  return kind >= TypeKind::i8 && kind <= TypeKind::i64;
}

bool is_real(TypeKind kind) {
  return kind == TypeKind::f32 || kind == TypeKind::f64;
}

Layouts::Layouts(const ir::Unit& unit) : unit_(unit), layouts_(unit.types.size()) {
  Metadata root = node({text("apsis")});
  any_ = scalar_kind("any", root);
  plain_ = scalar_kind("plain", any_);
  word_ = scalar_kind("word", any_);
  length_ = scalar_kind("length", any_);
  count_ = scalar_kind("count", root);
  capacity_ = scalar_kind("capacity", root);
  text_ = scalar_kind("text", root);
  for (uint32_t index = 0; index < layouts_.size(); ++index) {
    lay_out({index});
  }
}

Metadata Layouts::tag_of(Metadata kind) {
  return node({kind, kind, number(0)});
}

Metadata Layouts::alias(const Ref& ref, const Leaf& leaf) const {
  if (leaf.is_shared) {
    return tag_of(leaf.kind);
  }
  return node({(*this)[ref.whole ? ref.whole : ref.type].kind, leaf.kind,
               number(ref.offset + leaf.offset)});
}

Metadata Layouts::alias(ir::TypeId type) const {
  return tag_of(unit_[type].is_counted ? any_ : plain_);
}

const Layout& Layouts::lay_out(ir::TypeId id) {
  Layout& layout = layouts_[id.index];
  if (layout.kind != nullptr) {
    return layout;
  }
  const ir::Type& type = unit_[id];
  // Two types may be written the same.
  const std::string name = std::to_string(id.index);
  switch (type.kind) {
    case TypeKind::string:
    case TypeKind::function:
      return layout = pair_layout(name, word_, word_);
    case TypeKind::array:
      return layout = pair_layout(name, word_, length_);
    case TypeKind::never:
    case TypeKind::tuple:
    case TypeKind::record:
      return layout = lay_out_fields(type, name);
    default:
      return layout = scalar_layout(scalar_type(type.kind), scalar_kind(name, plain_));
  }
}

Layout Layouts::lay_out_fields(const ir::Type& type, const std::string& name) {
  Layout layout{.leaves = std::vector<Leaf>{}};
  std::vector<Metadata> members{text(name)};
  const auto add_member = [&](const Layout& part, uint64_t offset) {
    add_leaves(layout, part, offset);
    layout.counted_parts = std::min(layout.counted_parts + part.counted_parts, most_value_bytes);
    if (part.size > 0) {
      members.insert(members.end(), {part.kind, number(offset)});
    }
  };
  if (type.is_enum) {
    const Leaf tag{0, type.variants.size() <= 256 ? LLVMInt8Type() : LLVMInt32Type(),
                   scalar_kind("variant of " + name, plain_)};
    const Layout part = scalar_layout(tag.type, tag.kind);
    add_member(part, 0);
    layout.tag = tag;
    layout.size = layout.alignment = part.alignment;
  }
  size_t filled_variants = 0;
  for (const ir::Variant& variant : type.variants) {
    filled_variants += variant.fields.empty() ? 0 : 1;
    for (const ir::Field& field : variant.fields) {
      layout.alignment = std::max(layout.alignment, lay_out(field.type).alignment);
    }
  }
  layout.is_union = filled_variants > 1;

  const uint64_t start = layout.is_union ? layout.alignment : layout.size;
  for (const ir::Variant& variant : type.variants) {
    std::vector<uint64_t>& offsets = layout.offsets.emplace_back();
    uint64_t end = start;
    for (const ir::Field& field : variant.fields) {
      const Layout& part = (*this)[field.type];
      offsets.push_back(aligned(end, part.alignment));
      end = offsets.back() + part.size;
      add_member(part, offsets.back());
    }
    layout.size = std::max(layout.size, end);
  }
  layout.size = aligned(std::min(layout.size, most_value_bytes + 1), layout.alignment);
  if (layout.is_union) {
    share_room(layout, type);
  } else {
    layout.kind = members.size() > 1 ? node(members) : plain_;
  }
  return layout;
}

/// Makes the leaves its tag, and then plain words that cover all its variants.
void Layouts::share_room(Layout& layout, const ir::Type& type) const {
  layout.kind = type.is_counted ? any_ : plain_;
  layout.leaves.reset();
  if (layout.tag) {
    layout.tag->is_shared = true;
    if (layout.size / layout.alignment <= most_leaves) {
      std::vector<Leaf> leaves{*layout.tag};
      for (uint64_t offset = layout.alignment; offset < layout.size; offset += layout.alignment) {
        leaves.push_back({offset, LLVMIntType(8 * layout.alignment), layout.kind, true});
      }
      layout.leaves = std::move(leaves);
    }
  }
}

}  // namespace apsis::codegen
