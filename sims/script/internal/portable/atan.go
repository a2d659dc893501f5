package portable

import "math"

// arcTangents halves each angle first, since the series is slow near 1.
var arcTangents = table(steps, func(at float64) wide {
	x := exactly(at).over(product(at, at).plus(one).sqrt().plus(one))
	return oddPowers(x, x.times(x).negated()).scaled(1)
})

var quarterTurn = wide{quarterTurnHigh, quarterTurnMiddle}

// angleTo returns the angle of a point that is not the origin, and has no negative y.
func angleTo(y, x wide) wide {
	switch {
	case x.hi < 0:
		return quarterTurn.plus(quarterTurn).minus(angleTo(y, x.negated()))
	case y.hi > x.hi:
		return quarterTurn.minus(angleTo(x, y))
	}
	// atan s = atan a + atan((s - a) / (1 + s·a))
	slope := y.over(x)
	step, at := nearestStep(slope.hi)
	rest := sum(slope.hi-at, slope.lo).over(slope.times(exactly(at)).plus(one))
	return arcTangents[step].plus(fewOddPowers(rest, -rest.hi*rest.hi))
}

// Atan2 returns the angle from the x axis to a point.
func Atan2(y, x float64) float64 {
	switch {
	case y == 0 || x == 0 || !isFinite(y) || !isFinite(x):
		return math.Atan2(y, x) // It gives NaN or a multiple of π/4, without any arithmetic.
	case x > 0 && math.Abs(y/x) < tiny*tiny:
		return y / x
	}
	// Only the ratio counts, and a wide number needs room below it.
	_, power := math.Frexp(max(math.Abs(y), math.Abs(x)))
	return math.Copysign(angleTo(exactly(math.Ldexp(math.Abs(y), -power)), exactly(math.Ldexp(x, -power))).hi, y)
}

// Atan is the inverse of [Tan].
func Atan(x float64) float64 { return Atan2(x, 1) }

// Asin is the inverse of [Sin].
func Asin(x float64) float64 {
	if math.Abs(x) > 1 || math.IsNaN(x) {
		return math.NaN()
	}
	return math.Copysign(angleTo(exactly(math.Abs(x)), otherSide(x)).hi, x)
}

// Acos is the inverse of [Cos].
func Acos(x float64) float64 {
	if math.Abs(x) > 1 || math.IsNaN(x) {
		return math.NaN()
	}
	return angleTo(otherSide(x), exactly(x)).hi
}

// otherSide returns that of a right triangle whose longest side is 1.
func otherSide(x float64) wide { return one.minus(product(x, x)).sqrt() }
