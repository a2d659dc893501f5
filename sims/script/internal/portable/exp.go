package portable

import "math"

// powersOfTwo holds 2 to the power of each step.
var powersOfTwo = table(steps-1, func(at float64) wide {
	x := ln2.times(exactly(at))
	return series(one, func(previous wide, n float64) wide { return previous.times(x).over(exactly(n)) })
})

var stepOfLn2 = ln2.times(exactly(1.0 / steps))

// maxExponent is so large that e to its power is infinite, even when halved.
const maxExponent = 750

// exp returns e to the power x as fraction·2^power, which cannot overflow. x must not be NaN.
func exp(x wide) (fraction wide, power int) {
	if math.Abs(x.hi) > maxExponent {
		x = exactly(math.Copysign(maxExponent, x.hi))
	}
	count, _ := nearestStep(x.hi * math.Log2E)
	rest := x.minus(stepOfLn2.times(exactly(float64(count))))
	step := count & (steps - 1)
	known := powersOfTwo[step]
	return known.plus(known.times(smallExpm1(rest))), (count - step) / steps
}

// smallExpm1 is for an x of at most half a step.
func smallExpm1(x wide) wide {
	tail := float64(x.hi * x.hi * polynomial(x.hi, 1.0/2, 1.0/6, 1.0/24, 1.0/120, 1.0/720, 1.0/5040))
	return corrected(x.hi, x.lo+tail)
}

func roundedExp(x wide) float64 {
	fraction, power := exp(x)
	return math.Ldexp(fraction.hi, power)
}

// expm1 is for an x whose result is finite.
func expm1(x float64) wide {
	if math.Abs(x) < 0.5/steps {
		return smallExpm1(exactly(x))
	}
	fraction, power := exp(exactly(x))
	return fraction.scaled(power).minus(one)
}

// Exp returns e to the power x.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return roundedExp(exactly(x))
}

// large is an exponent above which 1 is lost beside e to its power.
const large = 50

// Expm1 returns Exp(x) - 1, with all its digits even near 0.
func Expm1(x float64) float64 {
	switch {
	case x == 0 || math.IsNaN(x):
		return x
	case x > large:
		return Exp(x)
	}
	return expm1(x).hi
}
