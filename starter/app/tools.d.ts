// Written by `extgen-host types` from the server's list of tools. Do not edit.
import "@extgen/sdk/app";

export interface ListedTools {
  /**
   * Adds a note, and gives the new list.
   */
  notes_add: {
    input: {
      text: string
    }
    output: {
      notes: {
        id: string
        text: string
      }[]
    }
  }
  /**
   * Shows the user's notes.
   */
  notes_show: {
    input: {
      [k: string]: never
    }
    output: {
      notes: {
        id: string
        text: string
      }[]
    }
  }
  /**
   * Reads the settings.
   */
  settings_read: {
    input: {
      [k: string]: unknown
    }
    output: {
      schema: {
        type: "object"
        properties: {
          [k: string]: SettingsReadOutputSettingSchema
        }
        required?: string[]
      }
      /**
       * One for each field of `schema`: the stored value, or else its default.
       */
      values: {
        [k: string]: unknown
      }
      /**
       * The groups, top to bottom. Fields in no group come last, under "Other settings".
       */
      layout?: SettingsReadOutputSettingsGroup[]
    }
  }
  /**
   * Changes some settings and keeps the others.
   */
  settings_update: {
    input: {
      set: {
        newestFirst?: boolean
      }
    }
    output: {
      /**
       * Every setting, changed or not.
       */
      values: {
        [k: string]: unknown
      }
    }
  }
}

/**
 * One setting: a switch, text, a choice or a number.
 */
export type SettingsReadOutputSettingSchema = ({
  title: string
  description?: string
} & ({
  type: "boolean"
} | {
  type: "string"
  enum?: string[]
  minLength?: number
  maxLength?: number
  pattern?: string
} | {
  type: ("number" | "integer")
  minimum?: number
  maximum?: number
  multipleOf?: number
}))

/**
 * A titled part of the settings page.
 */
export interface SettingsReadOutputSettingsGroup {
  kind: "group"
  title: string
  items: SettingsReadOutputSettingsItem[]
}

/**
 * A field, or a button that calls a tool.
 */
export type SettingsReadOutputSettingsItem = ({
  kind: "property"
  /**
   * A key of the schema's `properties`.
   */
  property: string
} | {
  kind: "tool"
  /**
   * A tool of this server that takes `{}`. The button shows the tool's own title.
   */
  tool: string
  /**
   * @deprecated
   */
  title?: string
  description?: string
})

declare module "@extgen/sdk/app" {
  interface ServerTools extends ListedTools {}
}
