package tab

import (
	"runtime"
	"syscall/js"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"
)

// WebAssembly has one thread, and nothing interrupts a goroutine. While one is busy, no other
// runs, no timer fires and no key arrives. So all work that can be long calls [Share].

// timeSlice is how long the program may keep the browser waiting.
const timeSlice = 25 * time.Millisecond

var (
	sliceBegan = time.Now()
	// browserHasRun is closed once the browser has had its turn. It is nil unless a goroutine waits for that.
	browserHasRun chan struct{}

	resume = js.FuncOf(func(js.Value, []js.Value) any {
		close(browserHasRun)
		sliceBegan, browserHasRun = time.Now(), nil
		return nil
	})
)

// Share lets the browser and the other goroutines run, if they have waited long enough.
func Share() {
	if time.Since(sliceBegan) < timeSlice {
		return
	}
	if browserHasRun == nil {
		browserHasRun = make(chan struct{})
		page.Call("afterEvents", resume)
	}
	<-browserHasRun
}

// The site's build adds these two hooks: see site/patches.go.
func init() { goja.OnProgress, regexp2.OnProgress = shareEvery(64), shareEvery(4096) }

func shareEvery(calls int) func() {
	count := 0
	return func() {
		if count++; count%calls != 0 {
			return
		}
		outsideTurn(func() {
			// Go empties the browser's small stack whenever it changes goroutines. That lets a script recurse as deep as on a desktop.
			runtime.Gosched()
			Share()
		})
	}
}
