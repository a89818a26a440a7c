#include "functions/number_format.h"

#include <algorithm>
#include <string>

#include "base/ascii.h"
#include "base/failure.h"

namespace aragonite {
namespace {

// A format is [S | MI] [$] digits [. digits] [S | MI | PR]. It is checked as a shape, with one
// character for each part: 9 , . $ S, M for MI, P for PR and ? for anything else.
std::string ShapeOf(std::string_view format) {
  const std::string upper = AsciiUpper(format);
  std::string shape;
  for (size_t i = 0; i < upper.size(); ++i) {
    constexpr std::string_view kWritten = "09,G.D$S";
    constexpr std::string_view kMeant = "99,,..$S";
    if (upper.compare(i, 2, "MI") == 0 || upper.compare(i, 2, "PR") == 0) {
      shape += upper[i++];
    } else {
      const size_t known = kWritten.find(upper[i]);
      shape += known == std::string_view::npos ? '?' : kMeant[known];
    }
  }
  return shape;
}

bool IsInOrder(std::string_view shape) {
  const auto skip = [&](std::string_view parts, size_t most) {
    shape.remove_prefix(std::min({shape.find_first_not_of(parts), shape.size(), most}));
  };
  skip("SM", 1);
  skip("$", 1);
  skip("9,.", shape.size());
  skip("SMP", 1);
  return shape.empty();
}

}  // namespace

NumberFormatDigits ReadNumberFormat(std::string_view format, SourceSpan span) {
  const auto require = [&](bool holds, std::string_view error_class, std::string_view fault) {
    if (!holds) Fail(error_class, span, "the number format ", Quoted(format), " ", fault);
  };
  constexpr size_t kNone = std::string::npos;
  const std::string shape = ShapeOf(format);
  const size_t point = std::min(shape.find('.'), shape.size());
  const size_t currency = shape.find('$');
  require(!shape.empty(), "INVALID_FORMAT.EMPTY", "is empty");
  require(shape.find('9') != kNone, "INVALID_FORMAT.WRONG_NUM_DIGIT", "has no digit");
  require(currency == kNone || currency < shape.find('9'), "INVALID_FORMAT.CUR_MUST_BEFORE_DIGIT",
          "has `$` after a digit");
  require(currency == kNone || currency < point, "INVALID_FORMAT.CUR_MUST_BEFORE_DEC",
          "has `$` after the point");
  for (size_t i = shape.find(','); i < point; i = shape.find(',', i + 1)) {
    require(i > 0 && shape[i - 1] == '9' && shape[i + 1] == '9',
            "INVALID_FORMAT.CONT_THOUSANDS_SEPS", "has a separator that is not between digits");
  }
  require(shape.find(',', point) == kNone, "INVALID_FORMAT.THOUSANDS_SEPS_MUST_BEFORE_DEC",
          "has a separator after the point");
  for (const char part : std::string_view(".SM$P")) {
    require(shape.find(part) == shape.rfind(part), "INVALID_FORMAT.WRONG_NUM_TOKEN",
            "repeats a sign, the point or `$`");
  }
  require(IsInOrder(shape), "INVALID_FORMAT.UNEXPECTED_TOKEN",
          "has a character that is unknown or out of place");
  const auto digits_from = [&](size_t offset) {
    const std::string_view rest = std::string_view(shape).substr(offset);
    return static_cast<int>(std::count(rest.begin(), rest.end(), '9'));
  };
  return {digits_from(0), digits_from(point)};
}

}  // namespace aragonite
