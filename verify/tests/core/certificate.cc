/* The library's own certificate, compiled for tiny formats and tried on every enclosure in them.
 * The judge's arithmetic is exact, as a double has room for all of a tiny format's range. */
#include "simd/simd.h"
#include "tiny_real.h"

#include <cstdio>
#include <cstdlib>
#include <math.h>

#undef DBL_MAX
#undef FLT_MAX
#define DBL_MAX wide.largest
#define FLT_MAX narrow.largest
#define fabsf fabs
#define double wide_real
#define float narrow_real
#include "kernel/enclosure.h"
#undef double
#undef float

static void need(bool holds, const char *claim, enclosure e)
{
    if (holds)
        return;
    std::printf("%s fails at high %a, low %a, radius %a\n", claim, e.high.value, e.low.value,
                e.radius.value);
    std::exit(EXIT_FAILURE);
}

/* No check may pass for want of cases. */
static void report(const char *check, long cases, long telling, const char *what)
{
    std::printf("%-10s %d digits, %d exponent bits: %9ld cases, %8ld %s\n", check, wide.precision,
                wide.exponent_bits, cases, telling, what);
    if (telling == 0)
        std::exit(EXIT_FAILURE);
}

static double centre(enclosure e)
{
    return e.high.value + e.low.value;
}

static bool is_known(enclosure e)
{
    return std::isfinite(centre(e) + e.radius.value);
}

static bool same_bits(double a, double b)
{
    return a == b && std::signbit(a) == std::signbit(b);
}

/* Rounding is monotonic, so the two ends speak for all between. An exact zero is +0. */
static bool all_rounds_to(const tiny_format &format, enclosure e, double result)
{
    return is_known(e) && same_bits(format.round(centre(e) - 2 * e.radius.value + 0.0), result) &&
           same_bits(format.round(centre(e) + 2 * e.radius.value + 0.0), result);
}

/* A square may be too long for a double, but fma gets the sign of the difference right. */
static bool holds_every_root(enclosure root, enclosure square)
{
    double below = centre(root) - 2 * root.radius.value;
    double above = centre(root) + 2 * root.radius.value;
    return is_known(square) &&
           std::fma(above, above, -(centre(square) + 2 * square.radius.value)) >= 0 &&
           (below <= 0 || std::fma(below, below, -(centre(square) - 2 * square.radius.value)) <= 0);
}

static void check_every_enclosure()
{
    std::vector<double> values = wide.values(true), radii = wide.values(false);
    long cases = 0, wide_results = 0, narrow_results = 0, roots = 0;
    for (double high : values)
        for (double low : values)
            for (double radius : radii) {
                enclosure e = {high, low, radius}, root = enclosure_root(e);
                wide_real result;
                narrow_real narrow_result;
                cases++;
                if (certify_f64(e, &result)) {
                    need(all_rounds_to(wide, e, result.value), "certify_f64", e);
                    wide_results++;
                }
                if (certify_f32(e, &narrow_result)) {
                    need(all_rounds_to(narrow, e, narrow_result.value), "certify_f32", e);
                    narrow_results++;
                }
                need(!is_known(root) || holds_every_root(root, e), "enclosure_root", e);
                roots += is_known(root);
            }
    report("wide", cases, wide_results, "certified");
    report("narrow", cases, narrow_results, "certified");
    report("root", cases, roots, "enclosed");
}

/* The new radius is the sum of two losses, rounded once. */
static void check_every_addition()
{
    std::vector<enclosure> all;
    for (double high : wide.values(true))
        for (double low : wide.values(true))
            all.push_back({high, low, 0});
    long inexact = 0;
    for (enclosure a : all)
        for (enclosure b : all) {
            enclosure sum = enclosure_add(a, b);
            double error = std::fabs(centre(a) + centre(b) - centre(sum));
            need(!is_known(sum) || wide.round(error) <= sum.radius.value, "enclosure_add", sum);
            inexact += is_known(sum) && error != 0;
        }
    report("addition", long(all.size() * all.size()), inexact, "inexact");
}

int main()
{
    wide = {3, 3};
    check_every_addition();
    wide = {4, 5};
    narrow = {2, 4};
    check_every_enclosure();
    wide = {5, 4};
    narrow = {2, 3};
    check_every_enclosure();
}
