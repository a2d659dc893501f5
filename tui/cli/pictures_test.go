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

// manualPictures gives the arguments of export that make each file of docs/pictures.
var manualPictures = map[string]string{
	"cause.gif":  `towers --keys Space@2 --frames 1380-1560 --then 'watch count("Coin")' --then reverse --then 'back system' --then 'step system'`,
	"check.svg":  `lesson:delta.ts --frames 30 -e 'check 120' -e 'check show 1' --screen 90x30`,
	"hunt.svg":   `testdata/aquarium.ts --frames 74 -e 'goto 74 after recycle' --select Goldie --screen 80x24`,
	"lines.svg":  `testdata/bricks/bricks.ts -e 'break line bricks.ts:29 when across < 0' -e continue --screen 80x24`,
	"memory.svg": `ecosystem --frames 300 -e 'goto 300 after walk' --panel memory --screen 100x28`,
	"plots.svg":  `ecosystem --frames 9000 -e 'plot count("Sheep"), count("Wolf")' --panel plots --theme light`,
	"race.svg":   `testdata/script/manual.ts --frames 100 --select Snail --screen 80x24`,
	"slide.svg":  `playground --keys KeyA@200-240,Space@100-300 --frames 300 --select Player --theme light`,
	"stages.svg": `lesson:parallel.ts --frames 9 -e 'goto 9 after cry' --panel stages --screen 90x20`,
	"tables.svg": `life --frames 100 --panel tables --screen 100x12`,
}

func TestTheManualsPicturesAreWhatExportMakes(t *testing.T) {
	t.Parallel()
	if runtime.GOARCH != "amd64" {
		t.Skip("they were made on amd64, and an ordinary build rounds differently here")
	}
	if kept, _ := filepath.Glob(projectRoot + "/docs/pictures/*"); len(kept) != len(manualPictures) && !*rewritePictures {
		t.Fatalf("there are %d pictures, and %d commands that make one", len(kept), len(manualPictures))
	}
	for name, arguments := range manualPictures {
		kept, made := filepath.Join(projectRoot, "docs/pictures", name), filepath.Join(t.TempDir(), name)
		if *rewritePictures {
			made = kept
		}
		made, _ = filepath.Abs(made)
		succeed(t, fromTheTop(t, append(words("export "+arguments), "-o", made)))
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
