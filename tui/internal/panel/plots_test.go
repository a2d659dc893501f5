package panel

import (
	"image"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

func TestACurveReachesAPeakThatLastsOneFrame(t *testing.T) {
	const frames, rows = 500, 2
	axis := frameAxis{span: frames, newest: frames - 1, area: image.Rect(0, 0, 10, rows)}
	for peak := range frames {
		values := make([]float64, frames)
		values[peak] = 1
		top := rows
		traceCurve(values, axis, newScale(values, rows), rows, func(_, y int) { top = min(top, y/4) })
		if top != 0 {
			t.Fatalf("with a peak in frame %d, the line comes no higher than row %d", peak, top)
		}
	}
}

// awkwardValues returns a few numbers of any size, which may lie close together.
func awkwardValues(random *rand.Rand) (values []float64) {
	odd := []float64{0, 1, -1, math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64, math.SmallestNonzeroFloat64}
	reach := []int{6, 20, 320}[random.IntN(3)]
	size := math.Pow10(random.IntN(2*reach) - reach)
	centre, spread := size*random.NormFloat64(), size*math.Pow10(1-random.IntN(2)*random.IntN(18))
	for range 1 + random.IntN(4) {
		n := centre + spread*random.NormFloat64()
		values = append(values, []float64{n, n, n, math.Round(n), centre, odd[random.IntN(len(odd))]}[random.IntN(6)])
	}
	return values
}

func exactValueOf(t *testing.T, label string) *big.Rat {
	n, ok := new(big.Rat).SetString(strings.NewReplacer("k", "e3", "M", "e6", "G", "e9", "T", "e12").Replace(label))
	if !ok || len(label) > 20 {
		t.Fatalf("%q is no short number", label)
	}
	return n
}

func TestAScaleHoldsEveryValueAndItsTicksAreRoundAndTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		values, rows := awkwardValues(random), 1+random.IntN(40)
		s := newScale(values, rows)
		fail := func(what string) { t.Fatalf("%v in %d rows gives %+v: %s", values, rows, s, what) }
		low, high := extent(values)
		// Near the largest number, a round step or the worth of a row may not be finite.
		extreme := max(-low, high) > 1e306
		const slack = 0.01
		for _, n := range values {
			if h := s.height(n); text.Finite(n) && (math.IsNaN(h) || max(-h, h-float64(rows-1)) > overhang+slack && (rows > 1 || !extreme)) {
				fail("a value lies outside")
			}
		}
		if len(s.ticks) == 1 || len(s.ticks) == 0 && rows > 1 && low <= high && !extreme {
			fail("there are too few ticks")
		}
		for i, tick := range s.ticks {
			exact := exactValueOf(t, tick.label)
			if n, _ := exact.Float64(); tick.row < 0 || tick.row >= rows || math.Abs(s.height(n)-float64(tick.row)) > slack {
				fail(tick.label + " is not at its height")
			}
			if i == 0 {
				continue
			}
			step := new(big.Rat).Sub(exact, exactValueOf(t, s.ticks[i-1].label))
			digits := strings.Trim(step.FloatString(320), "0.")
			if !slices.Contains([]string{"1", "2", "5"}, digits) || !new(big.Rat).Quo(exact, step).IsInt() {
				fail("the step to " + tick.label + " is not round")
			}
		}
	}
}

func TestTicksHaveShortLabels(t *testing.T) {
	for want, values := range map[string][]float64{
		"0 5k 10k 15k 20k":      {10, 19_990},
		"0 1":                   {0, 0},
		"0 1 2 3 4":             {4, 4},
		"-0.2 -0.1 0 0.1 0.2":   {-0.2, 0.19},
		"1000 1010 1020 1030":   {1001, 1030},
		"0 0.5M 1M 1.5M 2M":     {0, 2e6},
		"0 1e-9 2e-9 3e-9 4e-9": {0, 4e-9},
		"0 1e20 2e20 3e20 4e20": {0, 4e20, math.Inf(1)},
		"":                      {math.NaN()},
	} {
		var labels []string
		for _, tick := range newScale(values, 13).ticks {
			labels = append(labels, tick.label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("the ticks of %v are %q, want %q", values, got, want)
		}
	}
}

func TestAClickOnATickGivesItsFrameAndAnyOtherTheNearest(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		newest := random.IntN(int(math.Pow10(1 + random.IntN(7))))
		axis := newFrameAxis(newest, min(newest+1, 2+random.IntN(10_000)))
		axis.area = image.Rect(0, 0, 2+random.IntN(150), 1)
		for _, tick := range axis.ticks() {
			if frame, _ := axis.frameAt(image.Pt(axis.dotOf(tick)/2, 0)); frame != tick {
				t.Fatalf("%+v: the tick of frame %d leads to %d", axis, tick, frame)
			}
		}
		for x := range axis.area.Dx() {
			frame, _ := axis.frameAt(image.Pt(x, 0))
			if x < axis.dotOf(frame-1)/2 || x > axis.dotOf(frame+1)/2 {
				t.Fatalf("%+v: column %d leads to frame %d", axis, x, frame)
			}
		}
	}
}

func TestTheNumbersOfLinesKeepTheirOrderAndNeverCoverEachOther(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 1000 {
		rows, count := 1+random.IntN(8), 1+random.IntN(14)
		var ends []curveEnd
		want := make([]string, count)
		base := random.Float64() * float64(rows-1)
		for i, fromTop := range random.Perm(count) {
			ends = append(ends, curveEnd{curve{number: i + 1}, base - float64(fromTop)/100})
			want[fromTop] = strconv.Itoa(i + 1)
		}
		c := canvas.New(widthOfEnds(count, count, rows), rows)
		drawEnds(c, ends)
		if !slices.Equal(strings.Fields(c.String()), want) {
			t.Fatalf("want %v, got\n%s", want, c)
		}
	}
}
