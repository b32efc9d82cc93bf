#include "render/pipeline/face_filler.hpp"

#include <bit>

#include "render/pipeline/clipping.hpp"

namespace ved::render {

void FaceFiller::fill(const FaceJob& job, const PixelBox& band, Pixel* rows) {
  job_ = &job;
  clear(band, sort_clusters(band), rows);
  // Near clusters go first, so that those behind them are often covered, which is quick to see.
  for (std::size_t i = 0; i < queue_.size(); ++i) {
    if (is_covered(*queue_[i].second)) continue;
    fill_cluster(*queue_[i].second,
                 queue_[std::min(i + 1, queue_.size() - 1)].second->cluster->positions);
  }
}

/// Finds the clusters in the band, and returns the part of it that they can touch.
PixelBox FaceFiller::sort_clusters(const PixelBox& band) {
  const FaceJob& job = *job_;
  queue_.clear();
  const int stray_reach = static_cast<int>(job.line_width * point_size) + 1;
  PixelBox used;
  for (const VisibleCluster& visible : job.view.visible_clusters) {
    if (visible.box.top - stray_reach >= band.bottom ||
        visible.box.bottom + stray_reach <= band.top) {
      continue;
    }
    const bool back = visible.facing == Facing::back;
    if (visible.is_loose || (back && !job.shading.back_faces)) continue;

    const PixelBox box = visible.box.grown(visible.has_strays ? stray_reach : 0).within(band);
    if (box.empty()) continue;
    // The cut end of an enormous edge can round to anywhere.
    used.add(visible.needs_clipping ? band : box);
    queue_.emplace_back(back ? std::numeric_limits<float>::max() : -visible.nearest, &visible);
  }
  std::sort(queue_.begin(), queue_.end());
  return used;
}

void FaceFiller::clear(const PixelBox& band, const PixelBox& used, Pixel* rows) {
  const std::size_t size = static_cast<std::size_t>(band.width()) * band.height();
  PixelBox stale = used;
  if (job_->visibility != nullptr) {
    stale.add(job_->visibility->lend(band, used, canvas_));
  } else {
    nearness_.resize(std::max(nearness_.size(), size + block_size));
    tags_.resize(nearness_.size());
    canvas_.nearness = nearness_.data();
    canvas_.tags = tags_.data();
  }
  canvas_.box = band;
  canvas_.colors = rows;
  canvas_.leeway = job_->sort == SortMode::depth
                       ? static_cast<float>(job_->view.projector.zero_scale / 128)
                       : std::numeric_limits<float>::infinity();
  // Whatever is nearer than nowhere wins, so a depth buffer can do with old tags.
  const bool needs_tags = job_->visibility != nullptr || job_->sort != SortMode::depth;
  fill_words(rows, size, job_->background);
  for (int y = stale.top; y < stale.bottom; ++y) {
    const int start = canvas_.index(stale.left, y);
    fill_words(canvas_.nearness + start, stale.width(), std::bit_cast<std::uint32_t>(nowhere));
    if (needs_tags) fill_words(canvas_.tags + start, stale.width(), 0);
  }
}

bool FaceFiller::is_covered(const VisibleCluster& visible) const {
  const PixelBox box = visible.box.within(canvas_.box);
  return job_->sort == SortMode::depth && !visible.needs_clipping && !visible.has_strays &&
         all_above(&canvas_.nearness[canvas_.index(box.left, box.top)], canvas_.box.right,
                   {box.width(), box.height()},
                   visible.nearest + 4 * canvas_.doubt(visible.nearest));
}

void FaceFiller::fill_cluster(const VisibleCluster& visible, std::span<const DotBlock> upcoming) {
  const Cluster& cluster = *visible.cluster;
  if (visible.needs_clipping) {
    fill_clipped_quads(visible);
  } else if (!cluster.quads.empty()) {
    dots_.project(job_->view.projector, visible);
    const std::int32_t* ranks = job_->ranks.empty() ? nullptr : job_->ranks.data();
    fill_quads(canvas_, {job_->view.projector, job_->shading, visible, dots_, ranks, upcoming},
               quads_);
  }
  for (const Ngon& ngon : cluster.ngons) fill_ngon(visible, ngon);
  for (const LocalPolygon stray : cluster.strays) {
    fill_stray(*visible.placement, cluster.polygons[stray]);
  }
}

void FaceFiller::fill_clipped_quads(const VisibleCluster& visible) {
  const Cluster& cluster = *visible.cluster;
  for (const QuadBlock& quads : cluster.quads) {
    for (std::size_t i = 0; i < block_size; ++i) {
      outline_.clear();
      for (const Block<LocalDot>& corner : quads.corners) {
        outline_.push_back(cluster.position(corner[i]));
      }
      // The cached normal is too coarse for a quad that is many screens wide.
      const Vec3 normal =
          unit_or_zero(glm::cross(outline_[2] - outline_[0], outline_[3] - outline_[1]));
      fill_outline(*visible.placement, {PolygonId(quads.polygon[i]), normal, quads.backed[i] != 0});
    }
  }
}

void FaceFiller::fill_ngon(const VisibleCluster& visible, const Ngon& ngon) {
  const Placement& placement = *visible.placement;
  const PolygonId polygon = visible.cluster->polygons[ngon.owner];
  const Outline outline(placement.object->mesh, polygon);
  for (const auto& [a, b, c] : ngon.folds) {
    outline_ = {outline[a], outline[b], outline[c]};
    const Vec3 normal = glm::cross(outline[b] - outline[a], outline[c] - outline[a]);
    fill_outline(placement, {polygon, unit_or_zero(normal)});
  }
  if (!ngon.folds.empty()) return;
  outline_.clear();
  for (std::size_t i = 0; i < outline.size(); ++i) outline_.push_back(outline[i]);
  fill_outline(placement, {polygon, ngon.normal, ngon.backed});
}

/// The whole pipeline for the one flat face in `outline_`: cull, clip, project, shade, fill.
void FaceFiller::fill_outline(const Placement& placement, const Face& face) {
  const Projector& projector = job_->view.projector;
  const Vec3 normal = placement.normal_to_view(face.normal);
  const double height = glm::dot(normal, projector.toward_eye(placement.to_view(outline_[0])));
  const bool front = height > 0;
  if (height == 0 || (!front && (face.backed || !job_->shading.back_faces))) return;

  for (Vec3& corner : outline_) corner = placement.to_view(corner);
  project_outline(projector, outline_, spare_);
  if (outline_.size() < 3) return;

  // The normal gives the steepness, for which a thin outline could not be trusted.
  const Vec3& anchor = outline_[0];
  const Vec2 aside = (Vec2(anchor) - projector.center) * (projector.taper / projector.focal);
  const double facing = glm::dot(normal, Vec3(-aside.x, aside.y, 1));
  const double steepness = projector.pixel_depth(anchor.z) /
                           std::copysign(std::max<double>(std::abs(facing), grazing), facing);
  const Vec2 gradient = Vec2(-normal.x, normal.y) * steepness;
  scanline_.fill(
      canvas_, outline_, {anchor, gradient}, tag_of(placement, face.polygon, front),
      job_->shading.shade(ramp_of(placement, face.polygon), front ? normal : -normal, front));
}

/// A line is a thin parallelogram, and a point is a square.
void FaceFiller::fill_stray(const Placement& placement, PolygonId polygon) {
  const Projector& projector = job_->view.projector;
  const Outline dots(placement.object->mesh, polygon);
  const auto ends = project_segment(projector, placement.to_view(dots[0]),
                                    placement.to_view(dots[dots.size() - 1]));
  if (!ends) return;
  const auto& [from, to] = *ends;
  const double half = job_->line_width * (dots.size() == 1 ? point_size : 1) / 2;
  const int major = std::abs(to.x - from.x) >= std::abs(to.y - from.y) ? 0 : 1;
  const double length = std::abs(to[major] - from[major]);
  Vec3 along(0);
  Vec3 across(0);
  NearnessPlane plane{from.z > to.z ? from : to, Vec2(0)};
  along[major] = across[1 - major] = half;
  if (length >= 1) {
    along = (to - from) * (half / length);
    plane.gradient[major] = (to.z - from.z) / (to[major] - from[major]);
  }
  // Lifted, so that it shows on a face that it lies in.
  plane.anchor.z += 4 * half * projector.pixel_depth(std::min(from.z, to.z));
  outline_ = {from - along - across, to + along - across, to + along + across,
              from - along + across};
  scanline_.fill(canvas_, outline_, plane, tag_of(placement, polygon, true),
                 to_pixel(job_->shading.strokes[ramp_of(placement, polygon)]));
}

Tag FaceFiller::tag_of(const Placement& placement, PolygonId polygon, bool front) const {
  const auto number = static_cast<Tag>(placement.first_number + polygon);
  return (job_->ranks.empty() ? number : job_->ranks[number]) | (front ? front_tag : 0);
}

std::size_t FaceFiller::ramp_of(const Placement& placement, PolygonId polygon) const {
  return job_->view.scene.palette.wrap(placement.object->mesh.styles[polygon].color);
}

}  // namespace ved::render
