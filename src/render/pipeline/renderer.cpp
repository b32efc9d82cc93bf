#include "render/pipeline/frame.hpp"
#include "ved/base/error.hpp"
#include "ved/render/painter_order.hpp"
#include "ved/render/parallel.hpp"

namespace ved {
namespace render {
namespace {

/// It does not depend on the number of threads, so neither does the picture.
int band_height_for(Size size) { return size.height >= 400 ? 64 : 32; }

/// Painter's order as two tables.
struct Ranking {
  std::vector<std::int32_t> ranks;    ///< By polygon number.
  std::vector<std::int32_t> numbers;  ///< By rank. Both start at 1.
};

Ranking rank_polygons(const View& view, const Camera& camera) {
  Ranking ranking{std::vector<std::int32_t>(view.numbering.end()), {0}};
  for (const PaintedPolygon& painted : painter_order(view.scene, camera)) {
    const std::uint32_t number =
        view.numbering.first(painted.polygon.object, painted.occurrence) + painted.polygon.element;
    ranking.ranks[number] = static_cast<std::int32_t>(ranking.numbers.size());
    ranking.numbers.push_back(static_cast<std::int32_t>(number));
  }
  return ranking;
}

/// Calls `work(band, its first pixel, worker)` on the threads. The middle of a picture is usually
/// the most work, so it goes first, and the threads finish together.
template <class Work>
void for_bands(const PixelBox& rows, Frame& frame, const Work& work) {
  const int height = band_height_for(frame.camera.size);
  const int count = (rows.height() + height - 1) / height;
  for_tasks(count, [&](std::size_t task, std::size_t worker) {
    const int away = static_cast<int>(task + 1) / 2;
    const int top = (count / 2 + (task % 2 == 0 ? away : -away)) * height;
    const PixelBox band{0, rows.top + top, rows.right,
                        std::min(rows.top + top + height, rows.bottom)};
    work(band, &frame.image.at(0, top), frame.buffers().workers[worker]);
  });
}

void draw_bands(const PreparedScene& scene, const RenderOptions& options, const PixelBox& rows,
                Frame& frame) {
  Frame::Buffers& buffers = frame.buffers();
  const Camera& camera = frame.camera;
  buffers.workers.resize(std::max(buffers.workers.size(), worker_count()));
  const bool solid = buffers.solid = options.mode == DrawMode::solid;
  const bool tints = options.overlay && options.overlay->selection.mode == SelectMode::polygons &&
                     !options.overlay->selection.empty();
  const bool keeps_visibility = solid ? options.keep_polygons || options.overlay : tints;
  buffers.filling = {.sort = options.sort};
  if (options.overlay)
    buffers.filling.overlay = {.dim_back_faces = options.overlay->dim_back_faces};
  buffers.visibility.prepare(keeps_visibility ? camera.size : Size(), band_height_for(camera.size));

  const View view(scene, camera, rows.grown(stroke_reach(options)));
  buffers.numbering = view.numbering;
  const Shading shading(view.scene, options);
  const Ranking ranking = options.sort == SortMode::painter && (solid || keeps_visibility)
                              ? rank_polygons(view, camera)
                              : Ranking();
  const double line_width = options.line_width * (options.overlay ? options.overlay->scale : 1);
  const FaceJob faces{view,
                      shading,
                      options.sort,
                      ranking.ranks,
                      line_width,
                      options.background,
                      keeps_visibility ? &buffers.visibility : nullptr};
  const auto fill_band = [&](const PixelBox& band, Pixel* pixels, Frame::Buffers::Worker& worker) {
    worker.faces.fill(faces, band, pixels);
    if (solid && options.underlay && options.underlay->size == camera.size)
      std::copy_n(&options.underlay->pixels[band.top * band.right], band.size().area(), pixels);
    if (keeps_visibility && !ranking.numbers.empty())
      buffers.visibility.renumber(band, ranking.numbers);
  };
  if (solid || keeps_visibility) for_bands(rows, frame, fill_band);
  if (solid && !options.overlay) return;

  // Strokes look at what is visible beyond their own band, so they wait until all are filled.
  if (options.overlay)
    buffers.selected_clusters.update(scene, view.numbering, options.overlay->selection);
  const StrokeJob strokes{
      view, camera, options, shading, buffers.visibility, buffers.selected_clusters};
  for_bands(rows, frame, [&](const PixelBox& band, Pixel* pixels, Frame::Buffers::Worker& worker) {
    if (!solid) fill_words(pixels, band.width() * band.height(), options.background);
    worker.stroker.begin(strokes, band, pixels);
    if (options.overlay) stroke_guides(worker.stroker);
    if (!solid) stroke_model(worker.stroker);
    if (options.overlay) stroke_overlay(worker.stroker);
  });
}

}  // namespace

void draw_rows(const PreparedScene& scene, const Camera& camera, const RenderOptions& options,
               const PixelBox& rows, Frame& frame) {
  if (std::max(camera.size.width, camera.size.height) > max_frame_side) {
    fail("a frame can be at most {} pixels wide or high", max_frame_side);
  }
  if (!(camera.distance > 0 && camera.focal > 0 && std::isfinite(camera.distance * camera.focal))) {
    fail("a camera's distance and focal length must be positive numbers");
  }
  frame.camera = camera;
  frame.image.size = rows.empty() ? Size() : Size{rows.width(), rows.height()};
  // A band of only a few pixels is still filled by whole vectors.
  frame.image.pixels.resize(frame.image.size.area() + block_size);
  if (rows.empty()) {
    frame.buffers().visibility.prepare({}, 1);
  } else {
    with_threads(options.threads, [&] { draw_bands(scene, options, rows, frame); });
  }
  frame.image.pixels.resize(frame.image.size.area());
}

std::uint32_t probe_number(const PreparedScene& scene, const Frame& frame, int x, int y) {
  const Camera& camera = frame.camera;
  const RenderOptions& options = frame.buffers().filling;
  const PixelBox pixel{x, y, x + 1, y + 1};
  if (!pixel.meets(PixelBox::of(camera.size))) return 0;
  const View view(scene, camera, pixel);
  const Shading shading(view.scene, options);
  // The nearest face is a good answer for painter's order too, and takes no sorting.
  const SortMode sort = options.sort == SortMode::painter ? SortMode::depth : options.sort;
  const FaceJob job{.view = view, .shading = shading, .sort = sort};
  std::vector<Pixel> row(camera.size.width + block_size);
  FaceFiller filler;
  filler.fill(job, {0, y, camera.size.width, y + 1}, row.data());
  return number_of(filler.canvas().tags[x]);
}

}  // namespace render

Frame::Frame() : buffers_(std::make_unique<Buffers>()) {}
Frame::Frame(Frame&& other) noexcept = default;
Frame& Frame::operator=(Frame&& other) noexcept = default;
Frame::~Frame() = default;

std::uint32_t Frame::Buffers::number_at(int x, int y) const {
  const Size size = visibility.size();
  const bool inside = x >= 0 && y >= 0 && x < size.width && y < size.height;
  return solid && inside ? visibility.number(x, y) : 0;
}

std::optional<PolygonRef> Frame::polygon_at(int x, int y) const {
  const std::uint32_t number = buffers_->number_at(x, y);
  if (number == 0) return std::nullopt;
  return buffers_->numbering.polygon(number);
}

void Frame::polygons_in_row(int y, std::span<PolygonId> row) const {
  const std::uint32_t first = buffers_->numbering.first(ObjectId(0), first_occurrence);
  const render::Tag* tags = buffers_->visibility.tags(y);
  for (std::size_t x = 0; x < row.size(); ++x)
    row[x] = tags[x] == 0 ? PolygonId() : PolygonId(render::number_of(tags[x]) - first);
}

void draw(const PreparedScene& scene, const Camera& camera, const RenderOptions& options,
          Frame& frame) {
  render::draw_rows(scene, camera, options, PixelBox::of(camera.size), frame);
}

void draw(const PreparedScene& scene, std::span<const ViewToDraw> views) {
  render::for_tasks(views.size(), [&](std::size_t view, std::size_t /*worker*/) {
    draw(scene, views[view].camera, *views[view].options, *views[view].frame);
  });
}

Image draw(const Scene& scene, const Camera& camera, const RenderOptions& options) {
  Frame frame;
  render::with_threads(options.threads,
                       [&] { draw(PreparedScene(scene), camera, options, frame); });
  return std::move(frame.image);
}

}  // namespace ved
