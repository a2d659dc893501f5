package launch

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// Shape reads a value for dt, keys, set or seed, which are both flags of the command line and fields of a test.
// A second seed replaces the first, and the others add up.
func (s *Spec) Shape(name, typed string) (err error) {
	switch name {
	case "dt":
		var durations []time.Duration
		durations, err = parseDurations(typed)
		s.Durations = append(s.Durations, durations...)
	case "keys":
		var keys Keys
		keys, err = ParseKeys(typed)
		s.Keys.spans = append(s.Keys.spans, keys.spans...)
	case "set":
		s.Set = append(s.Set, splitSettings(typed)...)
	case "seed":
		s.Seed, err = parseSeed(typed)
	}
	return err
}

func parseSeed(typed string) (*uint64, error) {
	seed, err := strconv.ParseUint(strings.TrimSpace(typed), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("%q is not a whole number from 0 to %d", typed, uint64(math.MaxUint64))
	}
	return &seed, nil
}

// splitSettings reads "a=1,b=2" as two settings, but "a=1,000" as one, so that the error is about the number.
func splitSettings(list string) []string {
	if parts := strings.Split(list, ","); strings.Count(list, "=") == len(parts) {
		return parts
	}
	return []string{list}
}

// parseDurations reads a list such as "16ms,40ms".
func parseDurations(list string) (durations []time.Duration, err error) {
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
