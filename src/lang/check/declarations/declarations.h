#pragma once

#include "lang/check/context.h"

// The passes over declarations, in the order in which they run, and what they share.

namespace apsis::lang {

/// Gives each declaration its name, and each file its imports.
void collect_names(Context& context);

/// Whether the standard library has all that the compiler relies on.
bool has_core(Context& context);

void resolve_traits(Context& context);
void resolve_records(Context& context);
void resolve_implementations(Context& context);

/// Of every function and constant that has been declared.
void resolve_signatures(Context& context);

/// Holds each `impl` to its trait, and each `bind` to its port.
void check_implementations(Context& context);

void check_containment(Context& context);
void fill_registries(Context& context);

/// Whether a generic type may be named without its arguments, which are then `unknown`.
enum class Arguments : uint8_t { needed, inferred };

TypeId resolve_type(Context& context, const Scope& scope, Syntax syntax,
                    Arguments arguments = Arguments::needed);

/// The type that a symbol names, given the `list` of its arguments or none.
TypeId type_of_symbol(Context& context, const Scope& scope, const Symbol& symbol, Syntax name,
                      Syntax list, Arguments arguments);

/// `Self` or a generic, if that is what the name is.
TypeId find_generic(Context& context, const Scope& scope, std::string_view name);

/// What a `named_type` names, which may be something else, such as a trait.
Symbol resolve_symbol(Context& context, const Scope& scope, Syntax syntax, std::string_view noun);

TraitId resolve_trait(Context& context, const Scope& scope, Syntax syntax);

/// Such as "a function".
std::string_view noun_for(const Symbol& symbol);

/// Adds the generics of a list to a scope. Their bounds are given later, by `bound_generics`.
void add_generics(Context& context, Scope& scope, Syntax list);
void bound_generics(Context& context, const Scope& scope, Syntax list);

/// Its signature is left for `resolve_signatures`.
FunctionId declare_function(Context& context, const Scope& scope, Syntax syntax,
                            std::string_view owner = {});

/// Makes the functions among `members` methods of `scope.self`.
void declare_methods(Context& context, const Scope& scope, Syntax members);

/// A function that gives the value of an expression.
FunctionId declare_value(Context& context, const Scope& scope, Syntax value, std::string name,
                         TypeId type, FunctionKind kind = FunctionKind::plain);

/// The attributes of one declaration. Those that are never taken are errors.
class Attributes {
 public:
  Attributes(Context& context, Syntax declaration);

  /// Whether it is there. It must have no arguments.
  bool take_flag(std::string_view name);

  /// Its one argument, which must be plain text; empty if it is not there.
  std::string take_text(std::string_view name);

  /// With whatever arguments it has.
  Syntax take(std::string_view name);

  void refuse_the_rest();

 private:
  Context& context_;
  std::vector<Syntax> left_;
  std::vector<std::string_view> known_;
};

/// The text of a `string`. One with inserts is an error.
std::string plain_text(Context& context, Syntax string);

}  // namespace apsis::lang
