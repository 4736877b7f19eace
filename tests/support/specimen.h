#pragma once

#include "base/description_builder.h"

// A described type that uses every form.

namespace apsis::testing {

enum class Finish : uint8_t { matt, gloss };

inline Type describe(Of<Finish> /*type*/) {
  return describe_enum<Finish>({{"matt", "Dull."}, {"gloss", "Shiny."}});
}

struct Dot {};

inline Type describe(Of<Dot> /*type*/) {
  return Record<Dot>("dot", "A point.");
}

struct Disc {
  float radius = 1;
};

inline Type describe(Of<Disc> /*type*/) {
  return Record<Disc>("disc", "A circle.")
      .field("radius", &Disc::radius, "Half its width.",
             {.unit = "m", .least = 0, .most = 10, .required = true});
}

struct Specimen {
  bool open = false;
  double length = 2;
  int32_t count = 3;
  std::string label;
  Vec3 size{1};
  DQuat rotation{1, 0, 0, 0};
  Color color;
  Entity owner;
  std::vector<int32_t> marks;
  std::optional<float> limit;
  Finish finish = Finish::matt;
  std::variant<Dot, Disc> outline;
};

inline Type describe(Of<Specimen> /*type*/) {
  return Record<Specimen>("specimen", "One of everything.")
      .field("open", &Specimen::open, "")
      .field("length", &Specimen::length, "End to end.", {.unit = "m", .least = 0})
      .field("count", &Specimen::count, "")
      .field("label", &Specimen::label, "")
      .field("size", &Specimen::size, "")
      .field("rotation", &Specimen::rotation, "")
      .field("color", &Specimen::color, "")
      .field("owner", &Specimen::owner, "")
      .field("marks", &Specimen::marks, "")
      .field("limit", &Specimen::limit, "")
      .field("finish", &Specimen::finish, "")
      .field("outline", &Specimen::outline, "");
}

}  // namespace apsis::testing
