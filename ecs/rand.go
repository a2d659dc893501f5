package ecs

import (
	"fmt"
	"math/bits"
)

// Rand is the resource that gives random numbers. It is seeded and part of the
// world, so a run repeats exactly. Drawing changes it: ask for ResMut[Rand].
type Rand struct{ state uint64 }

// next is the SplitMix64 generator. Recordings rely on its sequence, which
// math/rand does not promise to keep.
func (r *Rand) next() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Float64 returns a number from 0 up to, but not including, 1.
func (r *Rand) Float64() float64 { return float64(r.next()>>11) / (1 << 53) }

// Range returns a number from low up to high.
func (r *Rand) Range(low, high float64) float64 { return low + (high-low)*r.Float64() }

// IntN returns a whole number from 0 up to, but not including, n.
func (r *Rand) IntN(n int) int {
	if n <= 0 {
		panic(fmt.Errorf("IntN(%d) has nothing to choose from: n must be at least 1", n))
	}
	choice, _ := bits.Mul64(r.next(), uint64(n))
	return int(choice)
}
