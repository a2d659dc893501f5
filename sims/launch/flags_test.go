package launch

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestRepeatedValuesAddUpAndTheLastSeedCounts(t *testing.T) {
	var spec Spec
	for field := range strings.FieldsSeq("dt:1ms,2ms keys:KeyD@1 set:a=1,b=2 seed:5 dt:3ms keys:Space@2-3 set:c=1,000 seed:0") {
		name, typed, _ := strings.Cut(field, ":")
		if err := spec.Shape(name, typed); err != nil {
			t.Fatal(err)
		}
	}
	const want = "[1ms 2ms 3ms] KeyD@1,Space@2-3 [a=1 b=2 c=1,000] 0"
	if got := fmt.Sprint(spec.Durations, spec.Keys, spec.Set, *spec.Seed); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzDurations(f *testing.F) {
	for _, seed := range []string{"16ms,40ms", " 1.5 S", "16", "-1ms", "0", ",", "9999999h"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, list string) {
		durations, err := parseDurations(list)
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Errorf("the error is not one line: %q", err)
			}
			return
		}
		var spelt []string
		for _, duration := range durations {
			spelt = append(spelt, duration.String())
		}
		if again, err := parseDurations(strings.Join(spelt, ",")); err != nil || !slices.Equal(again, durations) || slices.Min(durations) < 0 {
			t.Errorf("%q gave %v, and then %v, %v", list, durations, again, err)
		}
	})
}
