package portable

import "math"

// Pow returns x to the power y, by JavaScript's rules.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case math.Abs(x) == 1 && !isFinite(y):
		return math.NaN()
	case x == 0 || !isFinite(x) || !isFinite(y):
		return math.Pow(x, y) // It gives 0, 1, infinity or NaN, without any arithmetic.
	case y == math.Trunc(y) && math.Abs(y) <= maxMultiplied:
		return multiplied(x, int(y))
	case x > 0:
		return positivePow(x, y)
	case y != math.Trunc(y):
		return math.NaN()
	case math.Mod(y, 2) == 0:
		return positivePow(-x, y)
	}
	return -positivePow(-x, y)
}

const maxMultiplied = 64

// multiplied loses nothing of a result such as 10²³, which lies just halfway between two float64s.
func multiplied(x float64, y int) float64 {
	fraction, power := math.Frexp(x)
	result := one
	for square, bits := exactly(fraction), max(y, -y); bits > 0; square, bits = square.times(square), bits/2 {
		if bits%2 == 1 {
			result = result.times(square)
		}
	}
	if y < 0 {
		result = one.over(result)
	}
	return math.Ldexp(result.hi, power*y)
}

func positivePow(x, y float64) float64 {
	// A larger y would give the same result, but might overflow on the way.
	const limit = 0x1p100
	return roundedExp(log(exactly(x)).times(exactly(max(-limit, min(y, limit)))))
}

// Cbrt returns the cube root of x.
func Cbrt(x float64) float64 {
	if x == 0 || !isFinite(x) {
		return x
	}
	return math.Copysign(roundedExp(log(exactly(math.Abs(x))).over(exactly(3))), x)
}

// Hypot returns the root of the sum of the squares. It divides them by the largest, so that none
// overflows, and carries each addition's rounding error into the next. Node rounds in the same places.
func Hypot(sides ...float64) float64 {
	largest := 0.0
	for _, side := range sides {
		if math.IsInf(side, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(side))
	}
	if largest == 0 {
		return 0
	}
	var total wide
	for _, side := range sides {
		share := side / largest
		total = corrected(total.hi, float64(share*share)+total.lo)
	}
	return math.Sqrt(total.hi) * largest
}
