package portable

import "math"

// logarithms holds the logarithm of 1 plus each step, as ln y = 2 atanh((y-1) / (y+1)).
var logarithms = table(steps, func(at float64) wide {
	return atanh(exactly(at).over(exactly(at + 2))).scaled(1)
})

var (
	ln2  = logarithms[steps]
	ln10 = ln2.times(exactly(3)).plus(logarithms[steps/4]) // 10 is 2³·1.25
)

// log is for an x that is positive and finite.
func log(x wide) wide {
	fraction, power := math.Frexp(x.hi)
	fraction, power = fraction+fraction, power-1
	step, at := nearestStep(fraction - 1)
	// The logarithm of fraction/(1+at) is left.
	scaled, known := wide{fraction, math.Ldexp(x.lo, -power)}, exactly(1+at)
	rest := scaled.minus(known).over(scaled.plus(known))
	half := smallAtanh(rest)
	return ln2.times(exactly(float64(power))).plus(logarithms[step]).plus(half.plus(half))
}

// logarithm returns that of x to a base, which is given by its natural logarithm.
func logarithm(x float64, lnBase wide) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case !isFinite(x):
		return x
	}
	return log(exactly(x)).over(lnBase).hi
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Log returns the natural logarithm of x.
func Log(x float64) float64 { return logarithm(x, one) }

// Log2 returns the logarithm of x to the base 2.
func Log2(x float64) float64 { return logarithm(x, ln2) }

// Log10 returns the logarithm of x to the base 10.
func Log10(x float64) float64 { return logarithm(x, ln10) }

// Log1p returns Log(1 + x), with all its digits even near 0.
func Log1p(x float64) float64 {
	switch {
	case math.Abs(x) < tiny*tiny:
		return x
	case x <= -1 || !isFinite(x):
		return Log(1 + x)
	}
	return log(sum(1, x)).hi
}
