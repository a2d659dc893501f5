package text

import (
	"fmt"
	"math"
	"strconv"
)

// Grouped writes 12345 as "12,345".
func Grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Grouped(n/1000), n%1000)
}

// Count writes a number with the right form of its noun: "1 row", "1,200 rows".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Grouped(n) + " " + many
}

// Finite reports whether a number has a place on a screen: it is neither NaN nor infinite.
func Finite(n float64) bool { return !math.IsNaN(n) && !math.IsInf(n, 0) }
