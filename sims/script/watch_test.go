package script_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

// A watched project is one whose watcher runs on the test's own clock.
type watched struct {
	t     *testing.T
	dir   string
	saved <-chan struct{}
}

func watchHarbour(t *testing.T, test func(watched)) {
	synctest.Test(t, func(t *testing.T) {
		dir := write(t, filepath.Join(t.TempDir(), "harbour"), harbour...)
		// A new file changes only the time of its folder, and a coarse clock might give both the same one.
		for _, folder := range []string{dir, dir + "/assets", dir + "/src"} {
			if err := os.Chtimes(folder, time.Time{}, time.Unix(0, 0)); err != nil {
				t.Fatal(err)
			}
		}
		test(watched{t, dir, open(t, dir).Watch(t.Context())})
	})
}

// want checks whether the watcher gives a signal within half a second.
func (w watched) want(signal bool, after string) {
	w.t.Helper()
	time.Sleep(500 * time.Millisecond)
	synctest.Wait()
	if got := len(w.saved) > 0; got != signal {
		w.t.Errorf("after %s: signal %v, want %v", after, got, signal)
	}
	if len(w.saved) > 0 {
		<-w.saved
	}
}

func (w watched) save(signal bool, file, text string) {
	w.t.Helper()
	write(w.t, w.dir, file, text)
	w.want(signal, "saving "+file)
}

func (w watched) rename(from, to string) {
	w.t.Helper()
	if err := os.Rename(from, to); err != nil {
		w.t.Fatal(err)
	}
}

func TestASaveOfAFileInUseIsNoticed(t *testing.T) {
	watchHarbour(t, func(w watched) {
		w.want(false, "opening")
		for i := 0; i < len(harbour); i += 2 {
			w.save(true, harbour[i], harbour[i+1]+" ")
		}
		w.save(true, "assets/more/Barrel.esprefab", cratePrefab)
		w.save(false, "src/.main.tmp", harbour[11]+"// renamed")
		w.rename(w.dir+"/src/.main.tmp", w.dir+"/src/main.ts")
		w.want(true, "a save by renaming")
	})
}

func TestOtherFilesCauseNoReload(t *testing.T) {
	watchHarbour(t, func(w watched) {
		w.save(false, "saved.esscene", `{"entities": []}`)
		w.save(false, "src/scratch.ts", "let a")
		w.save(false, "tsconfig.json", "{}")
		w.save(false, "src/main.ts", harbour[11])
	})
}

func TestTheWatchFollowsLaterImports(t *testing.T) {
	watchHarbour(t, func(w watched) {
		w.save(true, "src/main.ts", "import '../.generated/deep/level'")
		w.save(true, ".generated/deep/level.ts", "let a")
		w.save(true, ".generated/deep/level.ts", "let a, b")
		w.save(false, "src/words.json", `{"hello": "no longer imported"}`)
	})
}

func TestTheWatchOutlivesTheRootFolder(t *testing.T) {
	watchHarbour(t, func(w watched) {
		w.rename(w.dir, w.dir+"-old")
		w.want(true, "the folder has gone")
		write(w.t, w.dir, harbour...)
		w.want(true, "the folder is back")
		w.rename(w.dir, w.dir+"-older")
		write(w.t, w.dir, harbour...)
		w.want(false, "the folder was replaced by its like")
		w.save(true, "src/main.ts", "let a")
	})
}

func TestAnEmptyFileGetsTimeToBeFilled(t *testing.T) {
	watchHarbour(t, func(w watched) {
		w.save(false, "src/main.ts", "")
		time.Sleep(time.Second)
		w.want(true, "the file has stayed empty")
	})
}
