// Package portable has the powers, roots and logarithms of JavaScript's Math, with the same bits on every
// processor and in every build. Go's own do not promise that: some are assembly, and in
// the others the compiler may fuse a multiplication and an addition.
//
// Each function but Hypot works with some 65 bits or more and rounds once at the end. So its result is
// nearly always the float64 nearest to the true value, and exact if that value is a float64.
//
// Write every product that is added to something as float64(a*b), which forbids fusing.
// A division by a power of two counts as a product. math.FMA and math.Sqrt are safe,
// because IEEE 754 defines their every bit.
package portable

import "math"

// A wide number is the sum hi + lo, where hi is that sum rounded. It has about 106 bits.
type wide struct{ hi, lo float64 }

func exactly(x float64) wide { return wide{hi: x} }

var one = exactly(1)

// sum returns a + b with nothing lost.
func sum(a, b float64) wide {
	hi := a + b
	partOfB := hi - a
	return wide{hi, (a - (hi - partOfB)) + (b - partOfB)}
}

// corrected is sum for a correction that is smaller than the number.
func corrected(number, correction float64) wide {
	hi := number + correction
	return wide{hi, correction - (hi - number)}
}

// product returns a * b with nothing lost.
func product(a, b float64) wide {
	hi := float64(a * b)
	return wide{hi, math.FMA(a, b, -hi)}
}

func (a wide) negated() wide { return wide{-a.hi, -a.lo} }

func (a wide) plus(b wide) wide {
	s := sum(a.hi, b.hi)
	return corrected(s.hi, s.lo+(a.lo+b.lo))
}

func (a wide) minus(b wide) wide { return a.plus(b.negated()) }

func (a wide) times(b wide) wide {
	p := product(a.hi, b.hi)
	return corrected(p.hi, p.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) over(b wide) wide {
	quotient := a.hi / b.hi
	rest := math.FMA(-quotient, b.hi, a.hi) + (a.lo - float64(quotient*b.lo))
	return corrected(quotient, rest/b.hi)
}

func (a wide) sqrt() wide {
	root := math.Sqrt(a.hi)
	if root == 0 {
		return a
	}
	return corrected(root, (math.FMA(-root, root, a.hi)+a.lo)/(root+root))
}

// scaled multiplies by 2 to a power.
func (a wide) scaled(power int) wide { return wide{math.Ldexp(a.hi, power), math.Ldexp(a.lo, power)} }
