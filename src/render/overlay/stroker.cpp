#include "render/overlay/stroker.hpp"

#include "render/pipeline/clipping.hpp"
#include "render/simd/stroke_kernels.hpp"
#include "ved/geometry/polygon.hpp"

namespace ved::render {

int stroke_reach(const RenderOptions& options) {
  if (!options.overlay) return 3 * options.line_width + 1;
  const double reach = options.overlay->normals ? 24 : 5;
  return static_cast<int>(reach * options.overlay->scale * options.line_width) + 2;
}

void Stroker::begin(const StrokeJob& frame_job, const PixelBox& band, Pixel* rows) {
  job = &frame_job;
  const RenderOptions& options = job->options;
  visibility = options.mode == DrawMode::solid ? &job->visibility : nullptr;
  scale = options.line_width * (options.overlay ? options.overlay->scale : 1);
  rows_ = rows;
  reach_ = stroke_reach(options);
  layer.begin(band, options.overlay.has_value());
  visible_clusters.clear();
  shown_.clear();
  const PixelBox around = band.grown(reach_);
  for (const VisibleCluster& visible : job->view.visible_clusters) {
    if (visible.box.meets(around)) visible_clusters.push_back(&visible);
  }
}

void Stroker::flush() {
  layer.lay_over(rows_);
  for (const Disc& disc : dots_on_top) layer.dot(disc.center, disc.size, disc.ink);
  dots_on_top.clear();
  layer.lay_over(rows_);
}

void Stroker::take(const VisibleCluster& visible) {
  current_ = &visible;
  dots.project(job->view.projector, visible);
  layer.dirty.add(visible.box.grown(1));
}

bool Stroker::is_crowded(const VisibleCluster& visible) const {
  const bool fits_in_16_bits = std::max(visible.box.right, visible.box.bottom) < 24'000;
  // A supersampled picture's lines must keep their width, or they would fade.
  return !visible.needs_clipping && visible.spacing < crowded_spacing &&
         job->options.line_width == 1 && !visible.has_few_dots && fits_in_16_bits;
}

const std::array<bool, max_cluster_polygons>& Stroker::fronts() {
  const Cluster& cluster = *current_->cluster;
  const Placement& placement = *current_->placement;
  std::fill_n(fronts_.begin(), cluster.polygons.size(), current_->facing == Facing::front);
  if (current_->facing != Facing::mixed) return fronts_;

  // The eye is taken into the object's axes once, in place of every normal into the eye's.
  const Projector& projector = job->view.projector;
  const Vec3 eye_from_pivot = projector.toward_eye(placement.shift) * placement.normal_turn;
  const double taper = projector.taper * placement.rise;
  const auto faces_eye = [&](const Vec3& normal, const Vec3& point) {
    return glm::dot(normal, eye_from_pivot - (point - placement.pivot) * taper) > 0;
  };
  for (const QuadBlock& quads : cluster.quads) {
    for (std::size_t i = 0; i < block_size; ++i) {
      fronts_[quads.owner[i]] |=
          faces_eye({quads.normal[0][i], quads.normal[1][i], quads.normal[2][i]},
                    cluster.position(quads.corners[0][i]));
    }
  }
  const Mesh& mesh = placement.object->mesh;
  for (const Ngon& ngon : cluster.ngons) {
    fronts_[ngon.owner] = faces_eye(ngon.normal, Outline(mesh, cluster.polygons[ngon.owner])[0]);
  }
  if (cluster.edges_only) {
    const Outline outline(mesh, cluster.polygons[0]);
    fronts_[0] = faces_eye(area_vector(outline), outline[0]);
  }
  for (const LocalPolygon stray : cluster.strays) fronts_[stray] = true;
  return fronts_;
}

Rgb Stroker::color_of(LocalPolygon polygon) const {
  const Cluster& cluster = *current_->cluster;
  if (cluster.only_ramp) return job->shading.strokes[*cluster.only_ramp];
  const Style style = current_->placement->object->mesh.styles[cluster.polygons[polygon]];
  return job->shading.strokes[job->view.scene.palette.wrap(style.color)];
}

bool Stroker::may_show(const VisibleCluster& visible, LocalPolygon polygon) {
  // Reading the whole band pays only where many things hide each other.
  if (visible_clusters.size() < 100) return true;
  if (shown_.empty()) {
    shown_.resize(job->view.numbering.end());
    visibility->mark_shown(layer.box.grown(reach_), shown_);
  }
  return shown_[visible.placement->first_number + visible.cluster->polygons[polygon]];
}

void Stroker::edge(std::size_t index, Pen pen) {
  const Cluster& cluster = *current_->cluster;
  const Placement& placement = *current_->placement;
  const auto [a, b] = cluster.edges[index];
  const bool above = std::max(dots.y[a], dots.y[b]) < layer.box.top - reach_;
  const bool below = std::min(dots.y[a], dots.y[b]) > layer.box.bottom + reach_;
  if ((above || below) && !current_->needs_clipping) return;
  pen.visibility = visibility;
  for (int side = 0; side < 2 && visibility != nullptr; ++side) {
    pen.polygons[side] =
        placement.first_number + cluster.polygons[cluster.edge_owners[index][side]];
  }
  if (current_->needs_clipping) {
    segment(placement.to_view(cluster.position(a)), placement.to_view(cluster.position(b)), pen);
  } else {
    layer.line(job->view.projector, dots[a], dots[b], pen);
  }
}

void Stroker::segment(const Vec3& view_from, const Vec3& view_to, const Pen& pen) {
  if (const auto ends = project_segment(job->view.projector, view_from, view_to)) {
    layer.line(job->view.projector, (*ends)[0], (*ends)[1], pen);
  }
}

void Stroker::ink_all_dots(Pixel value) {
  dot_inks.resize(current_->cluster->positions.size() * block_size);
  fill_words(dot_inks.data(), dot_inks.size(), value);
  std::fill(dot_inks.begin() + std::ssize(current_->cluster->dots), dot_inks.end(), 0);
}

void Stroker::unink_covered_dots() {
  if (visibility != nullptr) unink_covered(*visibility, job->view.projector, dots, dot_inks);
}

void Stroker::plot_dots() { plot_pixels(layer, dots, dot_inks); }

void Stroker::plot_between_dots() {
  plot_edges(layer, dots, current_->cluster->edges, edge_inks.data());
}

}  // namespace ved::render
