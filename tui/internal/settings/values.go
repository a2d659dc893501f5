package settings

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// setters reads each setting. An error continues a sentence that starts with its name.
var setters = map[string]func(*Settings, value) error{
	"version": func(_ *Settings, v value) error {
		n, err := v.integer(1, 1<<30)
		if err == nil && n > version {
			return fmt.Errorf("%d is from a newer ecs-sandbox: this one reads version %d", n, version)
		}
		return err
	},
	"theme": func(s *Settings, v value) error {
		s.Theme = v.word()
		if !slices.Contains(theme.Names, s.Theme) {
			return fmt.Errorf("must be one of %s.%s", strings.Join(theme.Names, ", "), english.SuggestOne(s.Theme, theme.Names))
		}
		return nil
	},
	"editor": func(s *Settings, v value) error {
		if s.Editor = v.word(); s.Editor != BuiltInEditor && s.Editor != ExternalEditor {
			return fmt.Errorf("must be %s, or %s for the program that VISUAL or EDITOR names", BuiltInEditor, ExternalEditor)
		}
		return nil
	},
	"max-fixed-steps": func(s *Settings, v value) (err error) {
		s.MaxFixedSteps, err = v.integer(1, 1000)
		return err
	},
	"hold-time": func(s *Settings, v value) (err error) {
		s.HoldTime, err = v.duration(20*time.Millisecond, 5*time.Second, "550ms")
		return err
	},
	"script-timeout": func(s *Settings, v value) (err error) {
		s.ScriptTimeout, err = v.duration(10*time.Millisecond, time.Hour, "5s")
		return err
	},
	"history-size": func(s *Settings, v value) (err error) {
		s.HistorySize, err = v.size()
		return err
	},
}

// word is the value without regard to case and spaces.
func (v value) word() string { return strings.ToLower(strings.Join(strings.Fields(v.text), "")) }

func (v value) integer(low, high int) (int, error) {
	base := 10
	if v.kind == unstable.Integer {
		base = 0 // TOML's own 1_000 and 0x10
	}
	n, err := strconv.ParseInt(v.word(), base, 32)
	if err != nil || int(n) < low || int(n) > high {
		return 0, fmt.Errorf("must be a whole number from %d to %d", low, high)
	}
	return int(n), nil
}

func (v value) duration(low, high time.Duration, example string) (time.Duration, error) {
	d, err := time.ParseDuration(v.word())
	if err != nil || d < low || d > high {
		return 0, fmt.Errorf("must be a time from %v to %v, with its unit, such as %q", low, high, example)
	}
	return d, nil
}

var sizeUnits = map[string]float64{"mib": 1 << 20, "gib": 1 << 30, "mb": 1e6, "gb": 1e9}

func (v value) size() (int64, error) {
	number := strings.TrimRight(v.word(), "mgib")
	n, err := strconv.ParseFloat(number, 64)
	if bytes := n * sizeUnits[v.word()[len(number):]]; err == nil && bytes >= 1e6 && bytes <= 1<<40 {
		return int64(bytes), nil
	}
	return 0, errors.New(`must be a size from 1 MB to 1024 GiB, with its unit, such as "256 MiB"`)
}

func (v value) keys() ([]string, error) {
	items := v.items
	if v.kind != unstable.Array {
		items = []value{v}
	}
	var keys []string
	for _, item := range items {
		if item.kind != unstable.String {
			return nil, errors.New(`must be a key in quotes, such as "p", or a list, such as ["p", "f5"]`)
		}
		keys = append(keys, item.text)
	}
	return keys, nil
}
