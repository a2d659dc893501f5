package portable

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// withFirst makes a function of one number fit the table below.
func withFirst(f func(float64) float64) func(x, y float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

// Each function has the hash of its results for the same arguments. Stored runs rely on those bits.
var functions = []struct {
	name       string
	ours, inGo func(x, y float64) float64
	hash       string
}{
	{"Exp", withFirst(Exp), withFirst(math.Exp), "95209222"},
	{"Expm1", withFirst(Expm1), withFirst(math.Expm1), "8be42c22"},
	{"Log", withFirst(Log), withFirst(math.Log), "40c160af"},
	{"Log2", withFirst(Log2), withFirst(math.Log2), "ce13d65a"},
	{"Log10", withFirst(Log10), withFirst(math.Log10), "97a97c78"},
	{"Log1p", withFirst(Log1p), withFirst(math.Log1p), "929f2c57"},
	{"Cbrt", withFirst(Cbrt), withFirst(math.Cbrt), "383857a9"},
	{"Sinh", withFirst(Sinh), withFirst(math.Sinh), "bb0dd481"},
	{"Cosh", withFirst(Cosh), withFirst(math.Cosh), "6da1aad4"},
	{"Tanh", withFirst(Tanh), withFirst(math.Tanh), "f6ebd09c"},
	{"Asinh", withFirst(Asinh), withFirst(math.Asinh), "cd2ceba0"},
	{"Acosh", withFirst(Acosh), withFirst(math.Acosh), "859b4739"},
	{"Atanh", withFirst(Atanh), withFirst(math.Atanh), "19cb4f2c"},
	{"Pow", Pow, math.Pow, "8d378a1a"},
	{"Hypot", func(x, y float64) float64 { return Hypot(x, y) }, math.Hypot, "78108512"},
}

// arguments returns numbers of either sign, with sizes up to 2 to a power between low and high.
func arguments(count, low, high int) (pairs [][2]float64) {
	source := rand.NewPCG(1, 2)
	draw := func() float64 {
		return math.Ldexp(float64(int64(source.Uint64())), low-63+int(source.Uint64()%uint64(high-low+1)))
	}
	for range count {
		pairs = append(pairs, [2]float64{draw(), draw()})
	}
	return pairs
}

func TestTheBitsAreTheSameEverywhere(t *testing.T) {
	pairs := append(arguments(50_000, -8, 8), arguments(5000, -1074, 1023)...)
	for _, f := range functions {
		hash := fnv.New32a()
		for _, pair := range pairs {
			if result := f.ours(pair[0], pair[1]); !math.IsNaN(result) {
				hash.Write(binary.BigEndian.AppendUint64(nil, math.Float64bits(result)))
			}
		}
		if got := fmt.Sprintf("%08x", hash.Sum32()); got != f.hash {
			t.Errorf("%s has the hash %s, want %s", f.name, got, f.hash)
		}
	}
}

// isNear also tells 0 from -0. It is loose, because Go's functions lose digits in places.
func isNear(a, b float64) bool {
	return math.IsNaN(a) && math.IsNaN(b) || math.Signbit(a) == math.Signbit(b) && (a == b || math.Abs(a/b-1) < 1e-10)
}

func TestTheResultsAreNearThoseOfGo(t *testing.T) {
	pairs := arguments(5000, -8, 8)
	edges := []float64{0, 0.5, 1, 2, 3, 65, 66, 1e-300, 1e300, math.Inf(1), math.NaN()}
	for _, x := range edges {
		for _, y := range edges {
			pairs = append(pairs, [2]float64{x, y}, [2]float64{-x, y}, [2]float64{x, -y}, [2]float64{-x, -y})
		}
	}
	for _, f := range functions {
		for _, pair := range pairs {
			x, y := pair[0], pair[1]
			want := f.inGo(x, y)
			if f.name == "Pow" && math.Abs(x) == 1 && !isFinite(y) {
				want = math.NaN() // JavaScript's rule differs from Go's.
			}
			if got := f.ours(x, y); !isNear(got, want) {
				t.Errorf("%s(%v, %v) is %v, want %v", f.name, x, y, got, want)
			}
		}
	}
}

func TestWholePowersAreTheNearestNumber(t *testing.T) {
	for base := int64(2); base <= 30; base++ {
		for power := int64(0); power <= 200; power++ {
			exact := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(base), big.NewInt(power), nil))
			want, _ := exact.Float64()
			inverse, _ := exact.Inv(exact).Float64()
			x, y := float64(base), float64(power)
			if Pow(x, y) != want || Pow(x, -y) != inverse {
				t.Errorf("%v to the power ±%v is %v and %v, want %v and %v", x, y, Pow(x, y), Pow(x, -y), want, inverse)
			}
		}
	}
}

func TestExactResultsAreExact(t *testing.T) {
	for i := -1074; i <= 1023; i++ {
		if n := float64(i); Log2(math.Ldexp(1, i)) != n || Pow(2, n) != math.Ldexp(1, i) || Cbrt(n*n*n) != n || Pow(n*n, 0.5) != math.Abs(n) {
			t.Errorf("a power or a root of %d is not exact", i)
		}
	}
	for i := -307; i <= 308; i++ {
		if got := Log10(Pow(10, float64(i))); got != float64(i) {
			t.Errorf("Log10(1e%d) is %v", i, got)
		}
	}
}
