import { show, type Id } from './world';
import './world'; // This loads the picture and the checks. Keep it.

// TODO: your ECS begins here. Keep show at the end of the file.

show({});
