package launch

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// This file reads the values that shape a run, for the command line's flags and a test's fields alike.

// ParseSeed reads a seed. Its error goes on from the name of the flag or the field.
func ParseSeed(typed string) (*uint64, error) {
	seed, err := strconv.ParseUint(strings.TrimSpace(typed), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("needs a whole number from 0 to %d, not %q", uint64(math.MaxUint64), typed)
	}
	return &seed, nil
}

// SplitSettings reads "a=1,b=2" as two settings, but "a=1,000" as one, so that the error is about the number.
func SplitSettings(list string) []string {
	if parts := strings.Split(list, ","); strings.Count(list, "=") == len(parts) {
		return parts
	}
	return []string{list}
}

// ParseDurations reads lists such as "16ms,40ms".
func ParseDurations(lists []string) ([]time.Duration, error) {
	var durations []time.Duration
	for _, list := range lists {
		for item := range strings.SplitSeq(list, ",") {
			plain := strings.ToLower(strings.Join(strings.Fields(item), ""))
			duration, err := time.ParseDuration(plain)
			if err != nil {
				return nil, notADuration(strings.TrimSpace(item))
			}
			if duration < 0 {
				return nil, fmt.Errorf("a frame cannot last less than 0ms, as %s would", plain)
			}
			durations = append(durations, duration)
		}
	}
	return durations, nil
}

func notADuration(item string) error {
	if number, err := strconv.ParseFloat(item, 64); err == nil && number > 0 && number < 1e6 {
		unit := "ms"
		if number < 1 {
			unit = "s"
		}
		return fmt.Errorf("%q needs a unit.%s", item, english.Suggest(item, []string{item + unit}))
	}
	return fmt.Errorf("%q is not a duration. Write it as in 16ms or 16.5ms,40ms", item)
}
