package panel

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

func number(n int) string { return strconv.Itoa(n) }

// shortDuration writes a duration with about three digits.
func shortDuration(d time.Duration) string {
	switch {
	case d == 0:
		return "0 ms"
	case d < time.Microsecond:
		return "<1 µs"
	case d < time.Millisecond:
		return number(int(d.Microseconds())) + " µs"
	case d < 100*time.Millisecond:
		return milliseconds(d) + " ms"
	case d < time.Second:
		return number(int(d.Round(time.Millisecond).Milliseconds())) + " ms"
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func milliseconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds()*1000, 'f', 1, 64) }

func byteSize(bytes int) string {
	switch {
	case bytes < 1<<10:
		return number(bytes) + " B"
	case bytes < 1<<20:
		return fmt.Sprintf("%.1f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}

var keySymbols = map[string]string{
	"up": "↑", "down": "↓", "left": "←", "right": "→",
	"shift+up": "shift+↑", "shift+down": "shift+↓", "shift+left": "shift+←", "shift+right": "shift+→",
}

// KeyLabel is how a key's name appears on screen.
func KeyLabel(name string) string {
	if symbol, ok := keySymbols[name]; ok {
		return symbol
	}
	return name
}

// KeyLabels is KeyLabel for all the keys of an action.
func KeyLabels(names []string) (labels string) {
	for _, name := range names {
		labels += " " + english.Safe(KeyLabel(name))
	}
	return strings.TrimPrefix(labels, " ")
}
