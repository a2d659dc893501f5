package cli

import (
	"flag"
	"image/gif"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

var rewritePictures = flag.Bool("update", false, "rewrite the manual's pictures")

func TestTheManualsPicturesAreWhatItsCommandsMake(t *testing.T) {
	t.Parallel()
	if runtime.GOARCH != "amd64" {
		t.Skip("they were made on amd64, and an ordinary build rounds differently here")
	}
	lines := matches(`(?m)^ecs-sandbox (export .* -o docs/pictures/\S+)$`, read(t, projectRoot+"/docs/pictures.md"))
	if kept, _ := filepath.Glob(projectRoot + "/docs/pictures/*"); len(lines) == 0 || len(kept) != len(lines) && !*rewritePictures {
		t.Fatalf("there are %d pictures, and %d commands that make one", len(kept), len(lines))
	}
	for _, line := range lines {
		args := words(line)
		kept, made := filepath.Join(projectRoot, args[len(args)-1]), filepath.Join(t.TempDir(), filepath.Base(line))
		if *rewritePictures {
			made = kept
		}
		args[len(args)-1] = made
		succeed(t, prepare(t, "ecs-sandbox", args...))
		if !samePicture(read(t, made), read(t, kept)) {
			t.Errorf("%s now looks different. If that is right, test with -update", kept)
		}
	}
}

func TestAFigureOfPlotsShowsTheWholeRunUpToTheLimit(t *testing.T) {
	t.Parallel()
	for frames, first := range map[string]string{"900": "0", "10500": "500"} {
		file := filepath.Join(t.TempDir(), "figure.svg")
		succeed(t, prepare(t, "ecs-sandbox", "export", "bounce", "--frames", frames, "-e", "plot Time.frameCount, Time.elapsed", "--panel", "plots", "-o", file))
		for _, want := range []string{">frames " + first + "<", first + ".." + frames, "2 Time.elapsed"} {
			if !strings.Contains(read(t, file), want) {
				t.Errorf("the figure of %s frames lacks %q", frames, want)
			}
		}
	}
}

// samePicture compares GIFs by their pixels, since the bytes may change with Go's encoder.
func samePicture(a, b string) bool {
	first, err := gif.DecodeAll(strings.NewReader(a))
	if err != nil {
		return a == strings.ReplaceAll(b, "\r\n", "\n")
	}
	second, _ := gif.DecodeAll(strings.NewReader(b))
	return reflect.DeepEqual(first, second)
}
