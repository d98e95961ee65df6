import { useLayoutEffect } from "preact/hooks";

/** Listen on the window, always with the handler of the latest render. */
export function useListener<Type extends keyof WindowEventMap>(
  type: Type,
  handler: (event: WindowEventMap[Type]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(type, handler);
    return () => removeEventListener(type, handler);
  });
}
