#include "render/face_filler.hpp"

#include <bit>

#include "render/clipping.hpp"

namespace ved::render {

void FaceFiller::fill(const FaceJob& job, const PixelBox& band, Pixel* rows) {
  job_ = &job;
  clear(band, sort_sightings(band), rows);
  // Near clusters go first, so that those behind them are often covered, which is quick to see.
  for (std::size_t i = 0; i < queue_.size(); ++i) {
    if (is_covered(*queue_[i].second)) continue;
    fill_cluster(*queue_[i].second,
                 queue_[std::min(i + 1, queue_.size() - 1)].second->cluster->positions);
  }
}

/// Finds the clusters in the band, and returns the part of it that they can touch.
PixelBox FaceFiller::sort_sightings(const PixelBox& band) {
  const FaceJob& job = *job_;
  queue_.clear();
  const int stray_reach = static_cast<int>(job.line_width * point_size) + 1;
  PixelBox used;
  for (const Sighting& sighting : job.view.sightings) {
    if (sighting.box.top - stray_reach >= band.bottom ||
        sighting.box.bottom + stray_reach <= band.top) {
      continue;
    }
    const bool back = sighting.facing == Facing::back;
    if (sighting.is_loose || (back && !job.paints.back_faces)) continue;

    const PixelBox box = sighting.box.grown(sighting.has_strays ? stray_reach : 0).within(band);
    if (box.empty()) continue;
    // The cut end of an enormous edge can round to anywhere.
    used.add(sighting.needs_clipping ? band : box);
    queue_.emplace_back(back ? std::numeric_limits<float>::max() : -sighting.nearest, &sighting);
  }
  std::sort(queue_.begin(), queue_.end());
  return used;
}

void FaceFiller::clear(const PixelBox& band, const PixelBox& used, Pixel* rows) {
  const std::size_t size = static_cast<std::size_t>(band.width()) * band.height();
  PixelBox stale = used;
  if (job_->cover != nullptr) {
    stale.add(job_->cover->lend(band, used, canvas_));
  } else {
    nearness_.resize(std::max(nearness_.size(), size + block_size));
    tags_.resize(nearness_.size());
    canvas_.nearness = nearness_.data();
    canvas_.tags = tags_.data();
  }
  canvas_.box = band;
  canvas_.colors = rows;
  canvas_.leeway = job_->sort == SortMode::depth
                       ? static_cast<float>(job_->view.lens.zero_scale / 128)
                       : std::numeric_limits<float>::infinity();
  // Whatever is nearer than nowhere wins, so a depth buffer can do with old tags.
  const bool needs_tags = job_->cover != nullptr || job_->sort != SortMode::depth;
  fill_words(rows, size, job_->background);
  for (int y = stale.top; y < stale.bottom; ++y) {
    const int start = canvas_.index(stale.left, y);
    fill_words(canvas_.nearness + start, stale.width(), std::bit_cast<std::uint32_t>(nowhere));
    if (needs_tags) fill_words(canvas_.tags + start, stale.width(), 0);
  }
}

bool FaceFiller::is_covered(const Sighting& sighting) const {
  const PixelBox box = sighting.box.within(canvas_.box);
  return job_->sort == SortMode::depth && !sighting.needs_clipping && !sighting.has_strays &&
         all_above(&canvas_.nearness[canvas_.index(box.left, box.top)], canvas_.box.right,
                   {box.width(), box.height()},
                   sighting.nearest + 4 * canvas_.doubt(sighting.nearest));
}

void FaceFiller::fill_cluster(const Sighting& sighting, std::span<const DotBlock> upcoming) {
  const Cluster& cluster = *sighting.cluster;
  if (sighting.needs_clipping) {
    fill_clipped_quads(sighting);
  } else if (!cluster.quads.empty()) {
    dots_.project(job_->view.lens, sighting);
    const std::int32_t* ranks = job_->ranks.empty() ? nullptr : job_->ranks.data();
    fill_quads(canvas_, {job_->view.lens, job_->paints, sighting, dots_, ranks, upcoming}, quads_);
  }
  for (const Ngon& ngon : cluster.ngons) fill_ngon(sighting, ngon);
  for (const LocalPolygon stray : cluster.strays) {
    fill_stray(*sighting.placement, cluster.polygons[stray]);
  }
}

void FaceFiller::fill_clipped_quads(const Sighting& sighting) {
  const Cluster& cluster = *sighting.cluster;
  for (const QuadBlock& quads : cluster.quads) {
    for (std::size_t i = 0; i < block_size; ++i) {
      outline_.clear();
      for (const Block<LocalDot>& corner : quads.corners) {
        outline_.push_back(cluster.position(corner[i]));
      }
      // The cached normal is too coarse for a quad that is many screens wide.
      const Vec3 normal =
          unit_or_zero(glm::cross(outline_[2] - outline_[0], outline_[3] - outline_[1]));
      fill_outline(*sighting.placement,
                   {PolygonId(quads.polygon[i]), normal, quads.backed[i] != 0});
    }
  }
}

void FaceFiller::fill_ngon(const Sighting& sighting, const Ngon& ngon) {
  const Placement& placement = *sighting.placement;
  const PolygonId polygon = sighting.cluster->polygons[ngon.owner];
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
  const Lens& lens = job_->view.lens;
  const Vec3 normal = placement.turn * face.normal;
  const double height = glm::dot(normal, lens.toward_eye(placement.to_view(outline_[0])));
  const bool front = height > 0;
  if (height == 0 || (!front && (face.backed || !job_->paints.back_faces))) return;

  for (Vec3& corner : outline_) corner = placement.to_view(corner);
  project_outline(lens, outline_, spare_);
  if (outline_.size() < 3) return;

  // The normal gives the steepness, for which a thin outline could not be trusted.
  const Vec3& anchor = outline_[0];
  const Vec2 aside = (Vec2(anchor) - lens.center) * (lens.taper / lens.focal);
  const double facing = glm::dot(normal, Vec3(-aside.x, aside.y, 1));
  const double steepness = lens.pixel_depth(anchor.z) /
                           std::copysign(std::max<double>(std::abs(facing), grazing), facing);
  const Vec2 gradient = Vec2(-normal.x, normal.y) * steepness;
  scanline_.fill(
      canvas_, outline_, {anchor, gradient}, tag_of(placement, face.polygon, front),
      job_->paints.shade(ramp_of(placement, face.polygon), front ? normal : -normal, front));
}

/// A line is a thin parallelogram, and a point is a square.
void FaceFiller::fill_stray(const Placement& placement, PolygonId polygon) {
  const Lens& lens = job_->view.lens;
  const Outline dots(placement.object->mesh, polygon);
  const auto ends =
      project_segment(lens, placement.to_view(dots[0]), placement.to_view(dots[dots.size() - 1]));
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
  plane.anchor.z += 4 * half * lens.pixel_depth(std::min(from.z, to.z));
  outline_ = {from - along - across, to + along - across, to + along + across,
              from - along + across};
  scanline_.fill(canvas_, outline_, plane, tag_of(placement, polygon, true),
                 to_pixel(job_->paints.strokes[ramp_of(placement, polygon)]));
}

Tag FaceFiller::tag_of(const Placement& placement, PolygonId polygon, bool front) const {
  const auto number = static_cast<Tag>(placement.first_number + polygon);
  return (job_->ranks.empty() ? number : job_->ranks[number]) | (front ? front_tag : 0);
}

std::size_t FaceFiller::ramp_of(const Placement& placement, PolygonId polygon) const {
  return job_->view.scene.palette.wrap(placement.object->mesh.styles[polygon].color);
}

}  // namespace ved::render
