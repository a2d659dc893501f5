package text

import (
	"fmt"
	"math"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// Grouped writes 12345 as "12,345".
func Grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Grouped(n/1000), n%1000)
}

// Count is english.Count for the screen, where digits are grouped: "1,200 rows".
func Count(n int, noun string) string { return Grouped(n) + " " + english.Plural(n, noun) }

// Finite reports whether a number has a place on a screen: it is neither NaN nor infinite.
func Finite(n float64) bool { return !math.IsNaN(n) && !math.IsInf(n, 0) }
