#include "functions/registry.h"
#include "functions/row.h"

namespace aragonite {
namespace {

template <CastMode kMode>
Value Cast(const KernelCall& call) {
  return CastValue(call.arena, call.arguments[0], call.types[0], call.result, kMode, call.zone);
}

// In the order of CastMode. A cast is never bound: its caller gives the type.
constexpr Function kRows[] = {
    Row("cast", "(any) -> $1", Cast<CastMode::kStrict>, Op::kCast, kMayRaise),
    Row("cast", "(any) -> $1", Cast<CastMode::kLenient>, Op::kCast, Nulls::kIfAnyArgumentOrOwn),
    Row("try_cast", "(any) -> $1", Cast<CastMode::kTry>, Op::kCast, Nulls::kIfAnyArgumentOrOwn),
    Row("cast", "(any) -> $1", Cast<CastMode::kStandard>, Op::kCast, kMayRaise),
};

}  // namespace

const Function& CastFunction(CastMode mode) { return kRows[static_cast<size_t>(mode)]; }

CastMode CastModeOf(const Function& cast) { return static_cast<CastMode>(&cast - kRows); }

}  // namespace aragonite
