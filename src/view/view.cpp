#include "view/view.h"

#include "view/appearance.h"
#include "view/lighting.h"

namespace apsis::view {

View::View(const world::World& world, render::Renderer& renderer)
    : world_(world),
      renderer_(renderer),
      history_(world),
      viewpoints_(world),
      models_(world, renderer),
      gear_(world, renderer),
      shot_(viewpoints_.shoot(world, history_, {}, 1)),
      first_up_(shot_.up) {
  for (const Entity character : world.store().column<space::Character>().entities()) {
    if (has_figure(world, character)) {
      figures_.emplace_back(world, character, renderer);
    }
  }
}

void View::record_step() {
  history_.record(world_);
  models_.note_moved(history_);
}

void View::update(const Moment& moment, glm::ivec2 size) {
  size_ = size;
  shot_ = viewpoints_.shoot(world_, history_, moment, static_cast<double>(size.x) / size.y);
  models_.place(history_, moment.fraction);
  gear_.place(history_, moment.fraction);
  for (Figure& figure : figures_) {
    figure.place(world_, viewpoints_.pose_of(figure.character(), history_, moment),
                 shot_.camera.pose.position, moment.seconds);
  }
  environment_ = environment_of(world_, history_, moment.fraction, shot_, first_up_);
}

Result<render::DrawCounts> View::draw() {
  return renderer_.draw(shot_.camera, environment_, size_);
}

}  // namespace apsis::view
