package core

import (
	"math"
	"time"
)

// A Span is a length of sim time in ninths of a nanosecond. Counting in integers
// never drifts, and in this unit the frames of 30, 60, 120 and 144 Hz are whole.
type Span int64

const (
	second = 9 * Span(time.Second)
	// maxDuration and maxTimeScale keep sums of spans far from overflowing.
	maxDuration  = 24 * time.Hour
	maxTimeScale = 1000
)

// SpanOf converts a duration. Go rounds time.Second/60 down to whole nanoseconds, and SpanOf
// gives the exact sixtieth again. It does the same for other divisors.
func SpanOf(d time.Duration) Span {
	if d <= 0 {
		return 0
	}
	if rate := time.Second / d; rate > 0 && time.Second/rate == d {
		return second / Span(rate)
	}
	return 9 * Span(min(d, maxDuration))
}

// Seconds converts the span to seconds.
func (s Span) Seconds() float64 { return float64(s) / float64(second) }

// Duration converts the span to whole nanoseconds.
func (s Span) Duration() time.Duration { return time.Duration(s / 9) }

// A Clock turns frame durations into fixed steps.
type Clock struct {
	Step, MaxDelta Span
	MaxSteps       int

	// Unscaled is this frame's duration, cut to MaxDelta. Delta is Unscaled multiplied by
	// the time scale, and Elapsed is the sum of all deltas.
	Unscaled, Delta, Elapsed Span
	// Accumulator holds the time that no fixed step has used yet.
	Accumulator Span
	// Steps is the number of fixed steps that this frame has, Begun the number of
	// them that have begun, and Total the number that have begun in all frames.
	Steps, Begun, Total int
	// Clamped is all the time lost to MaxDelta, and Dropped that lost to MaxSteps.
	Clamped, Dropped Span
	// Left is what the accumulator will hold after this frame's steps.
	Left Span
}

// spanOf is SpanOf, but reads a multiple of the step as exactly that many steps,
// although the step's duration has been rounded down.
func (c *Clock) spanOf(d time.Duration) Span {
	if step := c.Step.Duration(); d > 0 && d < maxDuration && d%step == 0 {
		return Span(d/step) * c.Step
	}
	return SpanOf(d)
}

func (c *Clock) beginFrame(d time.Duration, scale float64) {
	duration := c.spanOf(d)
	c.Unscaled = min(duration, c.MaxDelta)
	c.Clamped += duration - c.Unscaled
	c.Delta = c.Unscaled.times(scale)
	c.Elapsed += c.Delta
	c.Accumulator += c.Delta
	c.Steps, c.Begun = min(int(c.Accumulator/c.Step), c.MaxSteps), 0
	c.Left = c.Accumulator - Span(c.Steps)*c.Step
	// If MaxSteps has left whole steps over, all the rest is dropped, so that the sim does not fall behind.
	if c.Left >= c.Step {
		c.Left = 0
	}
}

// times scales a span. A scale that is negative or NaN counts as zero.
func (s Span) times(scale float64) Span {
	if scale > 0 {
		return Span(math.Round(float64(s) * min(scale, maxTimeScale)))
	}
	return 0
}

func (c *Clock) beginStep() {
	c.Accumulator -= c.Step
	c.Begun++
	c.Total++
}

func (c *Clock) endSteps() {
	c.Dropped += c.Accumulator - c.Left
	c.Accumulator = c.Left
}
