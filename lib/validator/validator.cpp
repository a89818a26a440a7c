#include "validator/validator.h"

#include "base/failure.h"

namespace aragonite {

void WarnOfSparkLimitation(Validator& cx, SourceSpan span, std::string_view what) {
  if (!cx.dialect.Has(Feature::kSparkLimitations)) return;
  cx.warnings.push_back(
      MakeDiagnostic("REFUSED_BY_SPARK", span, Concat("Spark would refuse ", what)));
}

}  // namespace aragonite
