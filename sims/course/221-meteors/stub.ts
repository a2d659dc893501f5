// Your game begins here.
