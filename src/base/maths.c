#include "base/maths.h"

enum { SINE_TERMS = 11, ARCTANGENT_TERMS = 11, ARCTANGENT_HALVINGS = 2 };

double srt_sin(double angle) {
    angle -= 2 * PI * floor(angle / (2 * PI) + 0.5);
    if (fabs(angle) > PI / 2)
        angle = (angle > 0 ? PI : -PI) - angle;
    double square = angle * angle, sum = 1;
    for (int term = SINE_TERMS; term > 0; term--)
        sum = 1 - sum * square * (1.0 / (2 * term * (2 * term + 1)));
    return angle * sum;
}

double srt_cos(double angle) {
    return srt_sin(angle + PI / 2);
}

// For a ratio from 0 to 1. Halving the angle first makes the series converge quickly.
static double arctangent(double ratio) {
    for (int halving = 0; halving < ARCTANGENT_HALVINGS; halving++)
        ratio /= 1 + sqrt(1 + ratio * ratio);
    double square = ratio * ratio, sum = 0;
    for (int term = ARCTANGENT_TERMS; term >= 0; term--)
        sum = 1.0 / (2 * term + 1) - square * sum;
    return ratio * sum * (1 << ARCTANGENT_HALVINGS);
}

double srt_atan2(double y, double x) {
    double across = fabs(x), up = fabs(y);
    if (across == 0 && up == 0)
        return 0;
    double angle = up > across ? PI / 2 - arctangent(across / up) : arctangent(up / across);
    if (x < 0)
        angle = PI - angle;
    return y < 0 ? -angle : angle;
}
