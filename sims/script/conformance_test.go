package script_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// The first line of each program says how to run it: "// frames: 4 dt: 7,31 keys: Space@2-3".
func TestConformance(t *testing.T) {
	programs, _ := filepath.Glob("../../testdata/conformance/*.ts")
	if len(programs) == 0 {
		t.Fatal("found no programs")
	}
	for _, path := range programs {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source := read(t, path)
			var frames int
			var list string
			if _, err := fmt.Sscanf(source, "// frames: %d dt: %s", &frames, &list); err != nil {
				t.Fatal(err)
			}
			s, durations := start(t, open(t, path)), strings.Split(list, ",")
			input := keysOf(t, source)
			for i := range frames {
				duration, err := time.ParseDuration(durations[i%len(durations)] + "ms")
				if err != nil {
					t.Fatal(err)
				}
				s.frame(duration, input[i+1]...)
			}
			want := read(t, strings.TrimSuffix(path, ".ts")+".out")
			if diff := cmp.Diff(want, strings.Join(s.log, "\n")+"\n"); diff != "" {
				t.Errorf("log (-want +got):\n%s", diff)
			}
			if throws := strings.Contains(source, "throw "); throws != (len(s.failures) > 0) {
				t.Errorf("failures: %v", s.failures)
			}
		})
	}
}

// keysOf returns the input of each frame. A key is held from its first frame to its last.
func keysOf(t *testing.T, source string) map[int][]ecs.InputEvent {
	t.Helper()
	header, _, _ := strings.Cut(source, "\n")
	input := map[int][]ecs.InputEvent{}
	for _, match := range regexp.MustCompile(`(\w+)@(\d+)(?:-(\d+))?`).FindAllStringSubmatch(header, -1) {
		first, _ := strconv.Atoi(match[2])
		last, _ := strconv.Atoi(match[3])
		after := max(first, last) + 1
		input[first] = append(input[first], ecs.InputEvent{Kind: ecs.Press, Key: ecs.Key(match[1])})
		input[after] = append(input[after], ecs.InputEvent{Kind: ecs.Release, Key: ecs.Key(match[1])})
	}
	return input
}
