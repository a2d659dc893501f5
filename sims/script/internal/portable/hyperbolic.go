package portable

import "math"

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny || math.IsNaN(x):
		return x
	case size > large:
		return math.Copysign(Cosh(x), x)
	default:
		return math.Copysign(expm1(size).minus(expm1(-size)).hi/2, x)
	}
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	fraction, power := exp(exactly(math.Abs(x)))
	return math.Ldexp(fraction.plus(one.over(fraction).scaled(-2*power)).hi, power-1)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	if math.Abs(x) < tiny || math.IsNaN(x) {
		return x
	}
	grown := expm1(float64(2 * min(math.Abs(x), large)))
	return math.Copysign(grown.over(grown.plus(exactly(2))).hi, x)
}

// huge is a size above which 1 is lost beside x², so that asinh x and acosh x are ln 2x.
const huge = 0x1p50

// Asinh is the inverse of [Sinh].
func Asinh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny || !isFinite(x):
		return x
	case size > huge:
		return math.Copysign(Acosh(size), x)
	default:
		return math.Copysign(log(product(x, x).plus(one).sqrt().plus(exactly(size))).hi, x)
	}
}

// Acosh is the inverse of [Cosh].
func Acosh(x float64) float64 {
	switch {
	case x < 1:
		return math.NaN()
	case !isFinite(x):
		return x
	case x > huge:
		return log(exactly(x)).plus(ln2).hi
	}
	return log(product(x, x).minus(one).sqrt().plus(exactly(x))).hi
}

// Atanh is the inverse of [Tanh].
func Atanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny || math.IsNaN(x):
		return x
	case size > 1:
		return math.NaN()
	case size == 1:
		return math.Inf(int(x))
	}
	return log(sum(1, x).over(sum(1, -x))).hi / 2
}
