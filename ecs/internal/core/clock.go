package core

import "time"

// A Span is a length of sim time in ninths of a nanosecond. Counting in integers
// never drifts, and in this unit the frames of 30, 60, 120 and 144 Hz are whole.
type Span int64

const (
	second = 9 * Span(time.Second)
	// longest keeps sums of spans far from overflowing.
	longest = 24 * time.Hour
)

// SpanOf converts a duration. It reads time.Second/60, which Go has rounded down,
// as just a sixtieth of a second, and likewise for other divisors.
func SpanOf(d time.Duration) Span {
	if d <= 0 {
		return 0
	}
	if rate := time.Second / d; rate > 0 && time.Second/rate == d {
		return second / Span(rate)
	}
	return 9 * Span(min(d, longest))
}

// Seconds converts the span to seconds.
func (s Span) Seconds() float64 { return float64(s) / float64(second) }

// Duration converts the span to whole nanoseconds.
func (s Span) Duration() time.Duration { return time.Duration(s / 9) }

// A Clock turns frame durations into fixed steps.
type Clock struct {
	Step, MaxDelta Span
	MaxSteps       int

	Delta, Elapsed Span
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

// spanOf is SpanOf, but reads a multiple of the step as just that many steps,
// although the step's duration has been rounded down.
func (c *Clock) spanOf(d time.Duration) Span {
	if step := c.Step.Duration(); d > 0 && d < longest && d%step == 0 {
		return Span(d/step) * c.Step
	}
	return SpanOf(d)
}

func (c *Clock) beginFrame(d time.Duration) {
	duration := c.spanOf(d)
	c.Delta = min(duration, c.MaxDelta)
	c.Clamped += duration - c.Delta
	c.Elapsed += c.Delta
	c.Accumulator += c.Delta
	c.Steps, c.Begun = min(int(c.Accumulator/c.Step), c.MaxSteps), 0
	if c.Left = c.Accumulator - Span(c.Steps)*c.Step; c.Left >= c.Step {
		c.Left = 0
	}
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
