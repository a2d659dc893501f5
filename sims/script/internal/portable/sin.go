package portable

import (
	"math"
	"math/big"
	"sync"
)

type sineAndCosine struct{ sin, cos wide }

var sines = table(steps, func(at float64) sineAndCosine {
	ratio := product(at, -at)
	return sineAndCosine{
		sin: series(exactly(at), func(previous wide, n float64) wide { return previous.times(ratio).over(exactly((n + n) * (n + n + 1))) }),
		cos: series(one, func(previous wide, n float64) wide { return previous.times(ratio).over(exactly((n + n) * (n + n - 1))) }),
	}
})

// sine returns that of an angle plus some quarter turns. The angle is at most an eighth of a turn.
func sine(angle wide, quarters int) wide {
	step, at := nearestStep(angle.hi)
	known := sines[max(step, -step)]
	if step < 0 {
		known.sin = known.sin.negated()
	}
	for range quarters & 3 {
		known = sineAndCosine{known.cos, known.sin.negated()}
	}
	// sin(a + r) = sin a + r·cos a + (cos r - 1)·sin a + (sin r - r)·cos a
	rest := sum(angle.hi-at, angle.lo)
	square := rest.hi * rest.hi
	cosTail := square * polynomial(square, -1.0/2, 1.0/24, -1.0/720, 1.0/40320)
	sinTail := rest.hi * square * polynomial(square, -1.0/6, 1.0/120, -1.0/5040)
	most := known.sin.plus(known.cos.times(rest))
	return corrected(most.hi, most.lo+(float64(cosTail*known.sin.hi)+float64(sinTail*known.cos.hi)))
}

// These add up to π/2. Go works out constants with far more bits than a float64 has.
const (
	quarterTurnHigh   = 0x1.921fb54442d18p0
	quarterTurnMiddle = 0x1.1a62633145c07p-54
	quarterTurnLow    = math.Pi/2 - quarterTurnHigh - quarterTurnMiddle
)

// reduce takes the nearest number of quarter turns out of an angle.
func reduce(x float64) (rest wide, quarters int) {
	if math.Abs(x) > 0x1p45 {
		return reduceHuge(x)
	}
	count := math.RoundToEven(float64(x * (2 / math.Pi)))
	rest = exactly(math.FMA(-count, quarterTurnHigh, x)).minus(product(count, quarterTurnMiddle))
	return corrected(rest.hi, rest.lo-float64(count*quarterTurnLow)), int(int64(count) & 3)
}

// hugeBits is enough to leave a wide number after the largest float64 is divided by π.
const hugeBits = 1300

// longQuarterTurn is π/2 times 2^hugeBits, from the series 1 + 1/3 + (1·2)/(3·5) + …
var longQuarterTurn = sync.OnceValue(func() *big.Int {
	total, term := new(big.Int), new(big.Int).Lsh(big.NewInt(1), hugeBits)
	for n := int64(1); term.Sign() > 0; n++ {
		total.Add(total, term)
		term.Mul(term, big.NewInt(n)).Quo(term, big.NewInt(2*n+1))
	}
	return total
})

func reduceHuge(x float64) (rest wide, quarters int) {
	quarter := longQuarterTurn()
	eighth := new(big.Int).Rsh(quarter, 1)
	angle, _ := new(big.Float).SetMantExp(big.NewFloat(x), hugeBits).Int(nil)
	count, left := new(big.Int).DivMod(angle.Add(angle, eighth), quarter, new(big.Int))
	long := new(big.Float).SetInt(left.Sub(left, eighth))
	rest.hi, _ = long.SetMantExp(long, -hugeBits).Float64()
	rest.lo, _ = long.Sub(long, big.NewFloat(rest.hi)).Float64()
	return rest, int(count.And(count, big.NewInt(3)).Int64())
}

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case !isFinite(x):
		return math.NaN()
	}
	return sine(reduce(x)).hi
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	if !isFinite(x) {
		return math.NaN()
	}
	rest, quarters := reduce(x)
	return sine(rest, quarters+1).hi
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	if math.Abs(x) < tiny || !isFinite(x) {
		return Sin(x)
	}
	rest, quarters := reduce(x)
	return sine(rest, quarters).over(sine(rest, quarters+1)).hi
}
