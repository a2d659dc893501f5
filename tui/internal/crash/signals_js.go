package crash

import "os"

// EndSignals returns the only one that Go knows in a browser, where it never comes.
func EndSignals() []os.Signal { return []os.Signal{os.Interrupt} }

// OutliveClosedPipes has nothing to do in a browser.
func OutliveClosedPipes() {}
