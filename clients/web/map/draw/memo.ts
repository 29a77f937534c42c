import { Component, type ComponentChildren } from "preact";

/** A component that is drawn again only when one of its props is no longer `===`. */
export function memo<Props extends object>(draw: (props: Props) => ComponentChildren) {
  return class extends Component<Props> {
    override shouldComponentUpdate(next: Props) {
      return (Object.keys(next) as (keyof Props)[]).some((key) => next[key] !== this.props[key]);
    }

    override render() {
      return draw(this.props);
    }
  };
}
