// The fields of structs and enums.

#include <algorithm>

#include "lang/check/declarations/declarations.h"

namespace apsis::lang {
namespace {

/// Reports each name that an earlier item has.
template <typename Items>
void refuse_duplicates(Context& context, const Items& items) {
  std::unordered_map<std::string_view, Span> seen;
  for (const auto& item : items) {
    if (const auto [first, is_new] = seen.emplace(item.name, item.span);
        !is_new && !item.name.empty()) {
      context.report_duplicate(item.span, item.name, first->second);
    }
  }
}

Variant resolve_variant(Context& context, RecordSource& source, Syntax syntax, Syntax members) {
  Variant variant{syntax.token_text(), syntax.token_span()};
  for (const Syntax member : members) {
    if (!member.is(NodeKind::field)) {
      source.is_damaged = source.is_damaged || member.is(NodeKind::error);
      continue;
    }
    Attributes attributes(context, member);
    attributes.take_text("was");
    attributes.take("range");
    attributes.refuse_the_rest();
    Field field{.name = member.has(NodeFlag::unnamed) ? "" : member.token_text(),
                .span = member.token_span(),
                .type = resolve_type(context, source.scope, member[1]),
                .is_public = member.has(NodeFlag::pub) || syntax.is(NodeKind::variant)};
    if (member[2]) {
      field.initial = declare_value(context, source.scope, member[2],
                                    fmt::format("{}.{}", variant.name, field.name), field.type);
    }
    variant.fields.push_back(field);
  }
  refuse_duplicates(context, variant.fields);
  return variant;
}

void resolve_record(Context& context, Record& record, RecordSource& source) {
  const Syntax syntax = source.syntax;
  Attributes attributes(context, syntax);
  record.is_as_array = !record.is_enum && attributes.take_flag("as_array");
  attributes.take_text("was");
  attributes.refuse_the_rest();
  bound_generics(context, source.scope, syntax[1]);
  declare_methods(context, source.scope, syntax[2]);
  if (!record.is_enum) {
    record.variants.push_back(resolve_variant(context, source, syntax, syntax[2]));
    return;
  }
  for (const Syntax member : syntax[2]) {
    if (member.is(NodeKind::variant)) {
      Attributes own(context, member);
      own.take_text("was");
      own.refuse_the_rest();
      record.variants.push_back(resolve_variant(context, source, member, member[1]));
    }
    source.is_damaged = source.is_damaged || member.is(NodeKind::error);
  }
  refuse_duplicates(context, record.variants);
  if (record.variants.empty() && !syntax.has(NodeFlag::damaged)) {
    context.diagnostics.error(record.span, "the enum `{}` has no variants", record.name);
  }
}

/// Finds the records that hold themselves with no array between, and so have no size.
class Containment {
 public:
  explicit Containment(Context& context)
      : context_(context), visits_(context.program.records.size()) {}

  void visit(RecordId id) {
    Visit& own = visits_[id.index];
    if (own.progress != Progress::waiting) {
      return;
    }
    own.progress = Progress::begun;
    ++depth_;
    Record& record = context_.program.records[id];
    for (Variant& variant : record.variants) {
      for (Field& field : variant.fields) {
        if (!holds(own, record, field, field.type)) {
          field.type = error_type;
        }
      }
    }
    --depth_;
    own.progress = Progress::done;
  }

 private:
  struct Visit {
    Progress progress = Progress::waiting;

    /// Those of its generics whose values lie right within it.
    std::vector<GenericId> inline_generics;
    int height = 0;
  };

  /// False if it may not.
  bool holds(Visit& own, const Record& holder, const Field& field, TypeId part) {
    const Type& type = context_[part];
    if (type.kind == TypeKind::generic) {
      own.inline_generics.push_back(type.generic());
    }
    if (type.kind == TypeKind::tuple) {
      return std::ranges::all_of(type.parts,
                                 [&](TypeId each) { return holds(own, holder, field, each); });
    }
    if (type.kind != TypeKind::record) {
      return true;
    }
    const Record& inner = *context_.record(part);
    const Visit& other = visits_[type.id];
    if (other.progress == Progress::begun) {
      context_.diagnostics.error(field.span, "`{}` holds itself, and so has no size", holder.name)
          .help(fmt::format("put the inner one in a `Box<{0}>` or a `[{0}]`", inner.name));
      return false;
    }
    if (depth_ + other.height >= longest_chain) {
      context_.diagnostics.error(field.span, "structs and enums are nested more than {} deep",
                                 longest_chain);
      return false;
    }
    visit(type.record());
    own.height = std::max(own.height, other.height + 1);
    for (size_t index = 0; index < inner.generics.size(); ++index) {
      if (std::ranges::count(other.inline_generics, inner.generics[index]) > 0 &&
          !holds(own, holder, field, type.parts[index])) {
        return false;
      }
    }
    return true;
  }

  Context& context_;
  std::vector<Visit> visits_;
  int depth_ = 0;
};

}  // namespace

void resolve_records(Context& context) {
  for (RecordId id{0}; id.index < context.program.records.size(); ++id.index) {
    resolve_record(context, context.program.records[id], context.record_sources[id.index]);
  }
  for (uint32_t index = 0; index < context.aliases.size(); ++index) {
    const Alias& alias = context.aliases[index];
    bound_generics(context, alias.scope, alias.syntax[1]);
    type_of_symbol(context, alias.scope, {SymbolKind::alias, index}, alias.syntax, {},
                   Arguments::inferred);
  }
}

void check_containment(Context& context) {
  Containment containment(context);
  for (RecordId id{0}; id.index < context.program.records.size(); ++id.index) {
    containment.visit(id);
  }
}

}  // namespace apsis::lang
