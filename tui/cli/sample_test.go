package cli

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

func TestSamplesAreTheSameOnAnyNumberOfCores(t *testing.T) {
	t.Parallel()
	// The first runs are the slowest, so later ones end before them.
	const call = "sample life count(Alive) --frames 30 --sweep width=60,42 --sweep soup=0.5,0.2 --seeds 3"
	var tables []string
	for _, cores := range []string{"1", "2", "7"} {
		cmd := prepare(t, "arcade", words(call)...)
		cmd.Env = append(cmd.Env, "GOMAXPROCS="+cores)
		tables = append(tables, succeed(t, cmd))
	}
	if len(slices.Compact(tables)) != 1 || strings.Count(tables[0], "\n") != 1+12*30 {
		t.Errorf("got the tables %q", tables)
	}
}

func TestASampleIsWhatTheConsolePrints(t *testing.T) {
	t.Parallel()
	values := []string{"Player.Transform.position.x", `count("Enemy")`, `sum(entities("Enemy"), #.Transform.position.y)`, "Player", "alive(Nobody)"}
	const shape = " playground --keys KeyA@1-70 --dt 7ms,40ms "
	table := succeed(t, prepare(t, "ecs-sandbox", append(words("sample"+shape+"--frames 200 --every 120 --sweep enemies=1,6 --seeds 2"), values...)...))
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if err != nil || len(rows) != 1+4*2 {
		t.Fatalf("%v in\n%s", err, table)
	}
	for _, row := range rows[1:] {
		call := append(words("debug"+shape), "--set", "enemies="+row[0], "--seed", row[1], "-e", "goto "+row[2])
		for _, value := range values {
			call = append(call, "-e", "print "+value)
		}
		if printed := succeed(t, prepare(t, "ecs-sandbox", call...)); printed != strings.Join(row[3:], "\n")+"\n" {
			t.Errorf("the row is %q, and the console prints\n%s", row, printed)
		}
	}
}

func TestAnInterruptedSweepLeavesTheFolderAsItWas(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ flags, busy, last string }{
		"long":  {"--frames 1000000000", "0 of 20 runs", "interrupted"},
		"stuck": {"--frames 9 --keys KeyH@3", "hang has been running", "interrupted while waiting for the system hang"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const old = "frame,Time.elapsed\n1,2\n"
			path := filepath.Join(t.TempDir(), "result.csv")
			write(t, path, old)
			s := ptytest.Start(t, ptytest.Options{Width: 120}, "probe", append(words("sample Time.elapsed --seeds 20 "+test.flags), "-o", path)...)
			s.WaitFor(test.busy)
			s.Send(ptytest.CtrlC)
			if status := s.Wait(); status != interrupted {
				t.Errorf("exit status %d", status)
			}
			s.WaitFor(test.last)
			if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 || read(t, path) != old {
				t.Errorf("the folder has %v, and the file %.80q", files, read(t, path))
			}
		})
	}
}
