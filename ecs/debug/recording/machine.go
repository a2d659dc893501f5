package recording

import (
	"fmt"
	"math"
	"runtime"
)

// A machine is what a run's floating point depends on, apart from its code.
type machine struct {
	// processor is the family, as Go names them.
	processor string
	// arithmetic is fused or separate, and exp sums up what math.Exp gives.
	arithmetic, exp string
}

// A build either rounds x*y + z once, or rounds the product first.
const (
	fused    = "fused"
	separate = "separate"
)

var thisMachine = machine{runtime.GOARCH, arithmeticOf(1+0x1p-30, 1-0x1p-30, -1), sumOfExp()}

// arithmeticOf needs a product that rounding changes. It is not inlined, or the
// compiler would work the answer out by rules of its own.
//
//go:noinline
func arithmeticOf(x, y, z float64) string {
	if x*y+z == 0 {
		return separate
	}
	return fused
}

// sumOfExp tells the ways of working out math.Exp apart. It is assembly on most
// processors, and on amd64 it also depends on the chip.
func sumOfExp() string {
	var sum uint64
	for i := range 256 {
		sum = sum*31 + math.Float64bits(math.Exp(float64(i-128)/7))
	}
	return fmt.Sprintf("%08x", uint32(sum^sum>>32))
}

const expFunctions = "Go's math.Exp, Pow and Tanh"

// differences returns a sentence for each way in which a recording's machine can
// give other results than this one.
func (m machine) differences(this machine) (sentences []string) {
	switch {
	case m.arithmetic == fused && this.arithmetic == separate:
		sentences = append(sentences, "It was recorded by a build that fuses multiply and add, and this one does not, so the two round differently. "+
			"The release archives never fuse: record with one of those")
	case m.arithmetic == separate && this.arithmetic == fused:
		sentences = append(sentences, "This build fuses multiply and add, and the one that recorded it did not, so the two round differently. "+
			"The release archives never fuse: replay with one of those")
	}
	switch {
	case m.processor != "" && m.processor != this.processor:
		sentences = append(sentences, fmt.Sprintf("It was recorded on another processor family (%.20q, and this is %q), where %s can differ",
			m.processor, this.processor, expFunctions))
	case m.exp != "" && m.exp != this.exp:
		sentences = append(sentences, "It was recorded on another kind of chip, where "+expFunctions+" can differ")
	}
	return sentences
}
