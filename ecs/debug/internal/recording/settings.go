package recording

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// A setting is a line of the header that stands for one field of an ecs.Config.
type setting struct {
	name  string
	write func() string
	read  func(text string) error
}

func settingsOf(config *ecs.Config) []setting {
	return []setting{
		bind("seed", &config.Seed, spell, func(text string) (uint64, error) { return strconv.ParseUint(text, 10, 64) }),
		bind("fixed-step", &config.FixedStep, spellDuration, time.ParseDuration),
		bind("max-delta", &config.MaxDelta, spellDuration, time.ParseDuration),
		bind("max-fixed-steps", &config.MaxFixedSteps, spell, upTo(1000)),
		bind("max-entities", &config.MaxEntities, spell, strconv.Atoi),
	}
}

func bind[T any](name string, field *T, write func(T) string, read func(string) (T, error)) setting {
	return setting{name, func() string { return write(*field) }, func(text string) (err error) {
		*field, err = read(text)
		return err
	}}
}

func spell[T int | uint64](n T) string { return fmt.Sprint(n) }

// spellDuration keeps to ASCII.
func spellDuration(d time.Duration) string { return strings.Replace(d.String(), "µ", "u", 1) }

func upTo(most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 || n > most {
			return 0, fmt.Errorf("%.20q is not a whole number from 0 to %d", text, most)
		}
		return n, nil
	}
}
