package portable

import "math"

// Each function looks up the nearest of some known values in a table, and goes the rest of the
// way with a few terms of a Taylor series. The tables come from the same series, summed in full.

// steps is the number of a table's entries from 0 to 1.
const steps = 64

// tiny is the size below which sinh x, atanh x and their like round to x.
const tiny = 0x1p-28

// nearestStep returns the index of the entry nearest to x, and its argument.
func nearestStep(x float64) (index int, at float64) {
	index = int(math.RoundToEven(float64(x * steps)))
	return index, float64(float64(index) / steps)
}

func table(last int, entry func(at float64) wide) []wide {
	entries := make([]wide, last+1)
	for i := range entries {
		entries[i] = entry(float64(float64(i) / steps))
	}
	return entries
}

// polynomial returns c[0] + c[1]·x + c[2]·x² + …
func polynomial(x float64, c ...float64) (total float64) {
	for i := len(c) - 1; i >= 0; i-- {
		total = c[i] + float64(x*total)
	}
	return total
}

// series adds up terms until they no longer count. next makes term n from the one before it.
func series(first wide, next func(previous wide, n float64) wide) (total wide) {
	for term, n := first, 1.0; math.Abs(term.hi) > 0x1p-120; n++ {
		total = total.plus(term)
		term = next(term, n)
	}
	return total
}

// atanh sums x + x³/3 + x⁵/5 + …
func atanh(x wide) wide {
	square := x.times(x)
	return series(x, func(previous wide, n float64) wide {
		return previous.times(square).times(exactly(n + n - 1)).over(exactly(n + n + 1))
	})
}

// smallAtanh is atanh for an x of at most a step, and is fast.
func smallAtanh(x wide) wide {
	square := x.hi * x.hi
	return corrected(x.hi, x.lo+float64(x.hi*square*polynomial(square, 1.0/3, 1.0/5, 1.0/7, 1.0/9, 1.0/11)))
}
