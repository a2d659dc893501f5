package panel

import "testing"

func TestACurveReachesAPeakThatLastsOneFrame(t *testing.T) {
	const frames, width, height = 500, 20, 8
	for peak := range frames {
		values := make([]float64, frames)
		values[peak] = 1
		top := height
		traceCurve(values, frames, width, height, func(_, y int) { top = min(top, y) })
		if top != 0 {
			t.Fatalf("with a peak in frame %d, the line comes no higher than row %d", peak, top)
		}
	}
}
