package text

import (
	"fmt"
	"strconv"
	"time"
)

// Percent writes a share from 0 to 1 in whole percent. A small one does not become nothing.
func Percent(share float64) string {
	if share > 0 && share < 0.005 {
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// Duration writes a duration with about three digits.
func Duration(d time.Duration) string {
	switch {
	case d == 0:
		return "0 ms"
	case d < time.Microsecond:
		return "<1 µs"
	case d < time.Millisecond:
		return strconv.Itoa(int(d.Microseconds())) + " µs"
	case d < 100*time.Millisecond:
		return Milliseconds(d) + " ms"
	case d < time.Second:
		return strconv.Itoa(int(d.Round(time.Millisecond).Milliseconds())) + " ms"
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

// Milliseconds writes a duration with one decimal, and no unit.
func Milliseconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds()*1000, 'f', 1, 64) }

// Bytes writes a size with about three digits.
func Bytes(bytes int) string {
	switch {
	case bytes < 1<<10:
		return strconv.Itoa(bytes) + " B"
	case bytes < 1<<20:
		return fmt.Sprintf("%.1f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
