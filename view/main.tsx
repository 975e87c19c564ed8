import "./no-eval.ts";
import { render } from "preact";
import { Viewer } from "./components/viewer.tsx";
import { BrowserHost } from "./host/browser-host.ts";
import { ChatHost } from "./host/chat-host.ts";
import { Launch } from "./state/launch.ts";
import "./styles/theme.css";
import "./styles/frame.css";
import "./styles/pages.css";
import "./styles/fields.css";
import "./styles/panels.css";
import "./styles/data.css";
import "./styles/data-fields.css";
import "./styles/totals.css";

const host = window.parent === window ? new BrowserHost() : new ChatHost();
const launch = new Launch(host);
void launch.start();
render(<Viewer launch={launch} />, document.body);
