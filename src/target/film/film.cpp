#include "ved/target/film.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <utility>

#include "target/film/film_shots.hpp"
#include "target/film/film_stream.hpp"
#include "target/starter/starter_colors.hpp"
#include "target/starter/starter_machine.hpp"
#include "ved/base/text.hpp"
#include "ved/render/parallel.hpp"

namespace ved {
namespace {

constexpr std::size_t most_film_frames = 20'000;
constexpr std::size_t film_header_words = 11;

/// What a player has for one frame, so that it fits the small memories too.
constexpr std::size_t most_frame_words = 12'000;
constexpr std::size_t most_row_strokes = 400;

/// Of detail, in pixels.
constexpr double least_blur = 0.5, unseen_blur = 1.5, most_blur = 40;

/// How long a starter takes to draw it, as fitted to the emulators' clocks. DOS is a fast 486.
double seconds_to_play(const PackedFrame& frame, const StarterMachine& machine, int planes) {
  const auto microseconds = [&] {
    if (machine.has_blitter()) {
      return 1200 + 58.0 * frame.edges + 26.0 * frame.lines + 0.6 * frame.line_pixels +
             1.4 * frame.box_words * planes;
    }
    if (machine.kind == MachineKind::gba)
      return 300 + 12.0 * frame.edges + 4.4 * frame.crossings + 1.0 * frame.box_words;
    return 300 + 5.0 * frame.edges + 2.8 * frame.crossings + 0.3 * frame.box_words;
  };
  return microseconds() / 1e6;
}

class FilmMaker {
 public:
  FilmMaker(const Scene& scene, const Target& target, Progress* progress)
      : shots_(scene, target, progress),
        target_(target),
        machine_(machine_with_screen_of(target)),
        progress_(progress),
        size_(target.size),
        numbers_(target.settings.screen.count) {
    if (machine_ != nullptr && machine_->film_room == 0) machine_ = nullptr;
    std::iota(numbers_.begin(), numbers_.end(), 0);
  }

  Film film() {
    if (machine_ != nullptr && machine_->has_blitter()) number_colors();
    choose_rate_and_rows();
    film_.frames = frames_at(film_.rate);
    if (film_.frames > most_film_frames) {
      fail("a film is limited to {} frames, and this one has {}", with_commas(most_film_frames),
           with_commas(film_.frames));
    }
    std::vector<FilmEdges> fine(film_.frames);
    for_frames(fine.size(), Phase(progress_, 0.05, 0.8),
               [&](std::size_t i) { fine[i] = edges_at(time_of(i, fine.size())); });
    pack_within_room(fine);
    return std::move(film_);
  }

 private:
  template <class Work>
  static void for_frames(std::size_t count, Progress* progress, const Work& work) {
    std::atomic<std::size_t> done = 0;
    render::for_tasks(count, [&](std::size_t i, std::size_t) {
      report(progress, 1.0 * done++ / count);
      work(i);
    });
  }

  std::size_t frames_at(int rate) const {
    return static_cast<std::size_t>(std::max(std::round(shots_.seconds() * rate), 1.0));
  }

  double time_of(std::size_t frame, std::size_t count) const {
    return shots_.seconds() * frame / count;
  }

  FilmEdges edges_at(double time) const {
    std::vector<ScreenFace> faces = shots_.faces_at(time, size_);
    for (ScreenFace& face : faces) face.color = numbers_[face.color];
    return fine_edges(visible_pieces(faces));
  }

  /// A few frames from all over the film, with all their detail.
  std::vector<FilmEdges> samples() const {
    constexpr std::size_t count = 16;
    std::vector<FilmEdges> frames(count);
    for_frames(count, Phase(progress_), [&](std::size_t i) {
      frames[i] = coarse_edges(edges_at(time_of(i, count)), size_, least_blur);
    });
    return frames;
  }

  /// The blitter draws an edge once for each bit in which its two colors differ.
  void number_colors() {
    const std::size_t colors = shots_.palette_at(0).colors.size();
    ColorBorders borders(colors, std::vector<double>(colors));
    for (const FilmEdges& edges : samples()) count_borders(edges, borders);
    std::ranges::copy(numbers_for_few_lines(borders), numbers_.begin());
    planes_ = planes_for(colors);
  }

  PackedFrame packed(const FilmEdges& edges) const {
    return packed_frame(edges, (target_.size.height - size_.height) / 2);
  }

  bool plays_in_time(const PackedFrame& frame, int rate) const {
    return machine_ == nullptr || seconds_to_play(frame, *machine_, planes_) * rate <= 1;
  }

  /// The display's own rate if that costs no detail, and otherwise half of it.
  void choose_rate_and_rows() {
    constexpr int usual_rate = 30;
    film_.rate = usual_rate;
    if (machine_ == nullptr) return;
    film_.rate = machine_->display_rate;
    std::vector<PackedFrame> frames;
    for (const FilmEdges& edges : samples()) frames.push_back(packed(edges));
    const auto is_easy = [&](const PackedFrame& frame) {
      return plays_in_time(frame, film_.rate) &&
             2 * frame.words.size() * frames_at(film_.rate) < machine_->film_room;
    };
    if (std::ranges::all_of(frames, is_easy)) return;
    film_.rate /= 2;
    // Filling a whole screen would leave the blitter no time for edges.
    constexpr double most_filling = 0.6;
    const auto fills_too_long = [&](const PackedFrame& frame) {
      return !plays_in_time(frame, film_.rate) &&
             seconds_to_play({.box_words = frame.box_words}, *machine_, planes_) * film_.rate >
                 most_filling;
    };
    if (4 * std::ranges::count_if(frames, fills_too_long) <= std::ssize(frames)) return;
    size_.height = size_.width * 9 / 16;
    film_.notes.push_back(
        fmt::format("the film is cropped to {} rows, so that it can play at {} frames a second",
                    size_.height, film_.rate));
  }

  /// Returns the blur that it took.
  double pack_frame(const FilmEdges& fine, double blur, PackedFrame& frame) const {
    for (;; blur *= 1.2) {
      frame = packed(coarse_edges(fine, size_, blur));
      const bool fits =
          frame.words.size() <= most_frame_words && frame.most_strokes <= most_row_strokes;
      // A late frame is better than one that shows nothing.
      if (fits && (blur > most_blur / 2 || plays_in_time(frame, film_.rate))) return blur;
      const bool is_far_too_slow = !plays_in_time(frame, film_.rate / 2);
      if (is_far_too_slow && blur < unseen_blur * 2) blur *= 2;
    }
  }

  void pack_within_room(const std::vector<FilmEdges>& fine) {
    std::vector<PackedFrame> frames(fine.size());
    std::vector<double> blurs(fine.size());
    for (double least = least_blur;; least = std::max(least * 1.2, 1.0)) {
      if (least > most_blur)
        fail("the film is too long for this machine's {} bytes", with_commas(machine_->film_room));
      for_frames(fine.size(), Phase(progress_), [&](std::size_t i) {
        if (blurs[i] < least) blurs[i] = pack_frame(fine[i], least, frames[i]);
      });
      write_stream(frames);
      if (machine_ == nullptr || film_.bytes.size() <= machine_->film_room) break;
    }
    if (const double worst = std::ranges::max(blurs); worst > unseen_blur) {
      film_.notes.push_back(
          fmt::format("details of up to {} pixels were left out, so that the machine can hold and "
                      "play the film",
                      std::ceil(worst)));
    }
  }

  /// The count of the colors that differ from those `shown`, and then each of them.
  std::vector<std::uint16_t> color_changes(double time, std::vector<int>& shown) {
    const int bits = target_.settings.screen.channel_bits;
    const std::vector<Rgb> colors = shots_.palette_at(time).colors;
    std::vector<std::uint16_t> words{0};
    for (std::size_t i = 0; i < colors.size(); ++i) {
      const Rgb color = shots_.faded(colors[i], time);
      const int red = channel_level(color.r, bits);
      const int rest = channel_level(color.g, bits) << 8 | channel_level(color.b, bits);
      film_.colors = std::max<std::size_t>(film_.colors, numbers_[i] + 1);
      if (std::exchange(shown[i], red << 16 | rest) == (red << 16 | rest)) continue;
      ++words[0];
      words.push_back(numbers_[i] << 8 | red);
      words.push_back(rest);
    }
    return words;
  }

  void write_stream(const std::vector<PackedFrame>& frames) {
    std::vector<int> shown(numbers_.size(), -1);
    std::vector<std::uint16_t> words(film_header_words);
    film_.most_words = film_header_words;
    film_.most_strokes = 1;
    for (std::size_t i = 0; i < frames.size(); ++i) {
      stop_if_canceled(progress_);
      const std::vector<std::uint16_t> colors = color_changes(time_of(i, frames.size()), shown);
      words.push_back(colors.size() + frames[i].words.size());
      film_.most_words = std::max<std::size_t>(film_.most_words, words.back());
      film_.most_strokes = std::max(film_.most_strokes, frames[i].most_strokes);
      words.insert(words.end(), colors.begin(), colors.end());
      words.insert(words.end(), frames[i].words.begin(), frames[i].words.end());
    }
    constexpr std::size_t signature = 'V' << 8 | 'F', version = 1;
    const auto count = [](int number) { return static_cast<std::size_t>(number); };
    std::ranges::copy(
        std::array<std::size_t, film_header_words>{
            signature, version, count(target_.size.width), count(target_.size.height), film_.colors,
            count(target_.settings.screen.channel_bits), film_.frames, count(film_.rate),
            film_.most_words, film_.most_strokes, count(size_.height)},
        words.begin());
    const int first_shift = target_.settings.byte_order == ByteOrder::big ? 8 : 0;
    film_.bytes.clear();
    for (const std::uint16_t word : words) {
      for (const int shift : {first_shift, 8 - first_shift})
        film_.bytes += static_cast<char>(word >> shift & 0xff);
    }
  }

  FilmShots shots_;
  const Target& target_;
  const StarterMachine* machine_;  ///< Null if there are no limits to keep.
  Progress* progress_;
  Size size_;                 ///< Of the part of the screen that it fills.
  std::vector<int> numbers_;  ///< In the stream, of each screen color.
  int planes_ = 0;
  Film film_;
};

}  // namespace

Film make_film(const Scene& scene, const Target& target, Progress* progress) {
  if (target.size.width > largest_film.width || target.size.height > largest_film.height)
    fail("a film is at most {} by {} pixels", largest_film.width, largest_film.height);
  if (!target.settings.screen.fixed.empty())
    fail("a film sets the screen's colors, and those of '{}' are fixed", target.name);
  return FilmMaker(scene, target, progress).film();
}

}  // namespace ved
