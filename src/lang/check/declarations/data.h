#pragma once

#include "documents/document.h"
#include "lang/check/bodies/frame.h"

namespace apsis::lang {

/// An expression for a value in a TOML file. What does not fit `type` is reported at its own line.
ExpressionId read_data(Frame& frame, FileId file, documents::Node node, TypeId type);

/// The entries of a table, in the order in which they are written.
std::vector<std::pair<std::string_view, documents::Node>> entries_of(documents::Node table);

Span span_at(const Context& context, FileId file, const Location& location);

}  // namespace apsis::lang
