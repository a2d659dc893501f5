package bundle

import "github.com/dop251/goja"

// A Call is told what one call of a routine reports through its hooks.
type Call interface {
	// Report returns whether it wants the hook's values. If so, Take is called next.
	Report(*Hook) bool
	// Take gets nil for a local whose declaration has not run. The slice is only good during the call.
	Take(*Hook, []goja.Value)
}

// Follow turns the program's hooks on. begin is asked for a Call whenever one first reports. Nil turns them off.
func (i *Instance) Follow(begin func() Call) error {
	watch := goja.Undefined()
	if begin != nil {
		watch = i.vm.NewDynamicArray(watchObject{instance: i, begin: begin})
	}
	_, err := i.setWatch(goja.Undefined(), watch)
	return err
}

// unlisted has the methods of a goja.DynamicArray that no hook uses.
type unlisted struct{}

func (unlisted) Len() int                 { return 0 }
func (unlisted) SetLen(int) bool          { return false }
func (unlisted) Set(int, goja.Value) bool { return false }

// watchObject is %watch.
type watchObject struct {
	unlisted
	instance *Instance
	begin    func() Call
}

func (w watchObject) Get(int) goja.Value {
	c := &callObject{instance: w.instance, call: w.begin()}
	c.object = w.instance.vm.NewDynamicArray(c)
	return c.object
}

// callObject is %call. Its indices are the numbers of the hooks, which count from 1.
type callObject struct {
	unlisted
	instance *Instance
	call     Call
	object   goja.Value
	values   []goja.Value
}

// moreValues is the index at which a hook stores some of its values, when more are to come.
const moreValues = 0

func (c *callObject) Get(number int) goja.Value {
	return c.instance.vm.ToValue(c.call.Report(c.instance.hooks[number-1]))
}

func (c *callObject) Set(number int, values goja.Value) bool {
	list := values.(*goja.Object)
	for i := range list.Get("length").ToInteger() {
		v := list.GetIdx(i)
		if v == c.object {
			v = nil
		}
		c.values = append(c.values, v)
	}
	if number != moreValues {
		c.call.Take(c.instance.hooks[number-1], c.values)
		clear(c.values)
		c.values = c.values[:0]
	}
	return true
}
