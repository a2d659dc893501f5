package panel

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// This file chooses the scale of a vertical axis.

// A scale gives values a height in rows, counted upwards from the middle of the lowest row.
// A label can stand only in the middle of a row, so the scale puts its round values just there.
type scale struct {
	// perRow is what one row is worth, and bottom the lowest row's value, in rows.
	perRow, bottom float64
	ticks          []tick
}

type tick struct {
	row   int
	label string
}

// overhang is how far a row's outer dots lie from its middle.
const overhang = 3.0 / 8

func (s scale) height(n float64) float64 { return n/s.perRow - s.bottom }

// A round number is 1, 2 or 5 times a power of ten.
type round struct{ digit, power int }

// roundFrom yields the round numbers from the power of ten at or below n, up to the largest that is finite.
func roundFrom(n float64) iter.Seq[round] {
	return func(yield func(round) bool) {
		for power := int(math.Floor(math.Log10(n))); power < 308; power++ {
			if !yield(round{1, power}) || !yield(round{2, power}) || !yield(round{5, power}) {
				return
			}
		}
	}
}

// times goes by way of decimal digits, so that 3 times 0.1 is 0.3.
func (r round) times(n int) float64 {
	product, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", n*r.digit, r.power), 64) // Too large is infinite.
	return product
}

// extent gives a low above the high if no value is finite.
func extent(values []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, n := range values {
		if text.Finite(n) {
			low, high = min(low, n), max(high, n)
		}
	}
	return low, high
}

// newScale fits some values into some rows. It has no ticks if fewer than two would fit.
func newScale(values []float64, rows int) scale {
	low, high := extent(values)
	if low > high {
		return scale{perRow: 1}
	}
	whole := !slices.ContainsFunc(values, func(n float64) bool { return text.Finite(n) && n != math.Trunc(n) })
	low, high = widen(low, high)
	// Dividing first keeps the widest range finite.
	room := float64(max(1, rows)-1) + 2*overhang
	tightest := min(high/room-low/room, math.MaxFloat64)
	best, bestShare := scale{perRow: tightest, bottom: low/tightest + overhang}, 0.0
	for step := range roundFrom(tightest) {
		if step.times(1)/100 > tightest*room {
			break
		}
		s, fits := scaleInSteps(step, low, high, rows)
		if !fits || whole && step.power < 0 {
			continue
		}
		// The first step that uses most of the height wins, since it has the most ticks.
		if share := min(tightest/s.perRow, 0.7); share > bestShare {
			best, bestShare = s, share
		}
	}
	return best
}

// widen puts a flat line between zero and its value. A range that is lost in rounding counts as flat.
func widen(low, high float64) (float64, float64) {
	const tiny = 1e-300
	switch size := max(-low, high); {
	case high-low > max(size*1e-9, tiny):
		return low, high
	case size < 2*tiny:
		return 0, 1
	}
	return min(low, 0), max(high, 0)
}

// scaleInSteps returns the tallest scale that has a tick at each multiple of a step.
func scaleInSteps(step round, low, high float64, rows int) (_ scale, fits bool) {
	size, closest := step.times(1), min(1+rows/6, 3)
	for apart := rows - 1; apart >= closest; apart-- {
		perRow := size / float64(apart)
		bottom, top := math.Floor(low/perRow+overhang), math.Ceil(high/perRow-overhang)
		if top-bottom >= float64(rows) {
			continue
		}
		// Rows to spare go below, if the axis can then begin at a tick.
		if atTick := math.Floor(bottom/float64(apart)) * float64(apart); top-atTick < float64(rows) {
			bottom = atTick
		}
		s := scale{perRow: perRow, bottom: bottom}
		for row := range rows {
			if fromZero := int(bottom) + row; fromZero%apart == 0 && text.Finite(step.times(fromZero/apart)) {
				s.ticks = append(s.ticks, tick{row, tickLabel(step, fromZero/apart, max(-low, high))})
			}
		}
		if len(s.ticks) >= 2 {
			return s, true
		}
	}
	return scale{}, false
}

// tickLabel writes a multiple of a step exactly and briefly. size is that of the axis's largest value.
func tickLabel(step round, multiple int, size float64) string {
	switch {
	case multiple == 0:
		return "0"
	case size >= 1e15 || size < 1e-4:
		return strings.NewReplacer("e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(step.times(multiple), 'e', -1, 64))
	}
	suffixes := []string{"", "k", "M", "G", "T"}
	thousands := 0
	// A suffix may cost one decimal: 1.5k, but not 1.005k.
	for size >= 1000 && step.power >= 2 && thousands+1 < len(suffixes) {
		size, step.power, thousands = size/1000, step.power-3, thousands+1
	}
	return strconv.FormatFloat(step.times(multiple), 'f', -1, 64) + suffixes[thousands]
}
